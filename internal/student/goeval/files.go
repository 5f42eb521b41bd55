package goeval

import "go/token"

// position is a place in one of the student's files. line and column are 0 where they are not known.
type position struct {
	file         string
	line, column int
}

// sourceFiles has the student's files. Running code counts their lines straight
// through, as if they were one file, so that a single number says where it is.
type sourceFiles []*token.File

// find returns a position and its line as running code counts it, which is 0 in the library.
// It ignores //line directives, with which a file could name any place.
func (files sourceFiles) find(pos token.Pos) (at position, line int) {
	for _, f := range files {
		if int(pos) >= f.Base() && int(pos) <= f.Base()+f.Size() {
			p := f.PositionFor(pos, false)
			return position{p.Filename, p.Line, p.Column}, line + p.Line
		}
		line += f.LineCount()
	}
	return position{file: files[0].Name()}, 0
}

func (files sourceFiles) position(pos token.Pos) position {
	at, _ := files.find(pos)
	return at
}

func (files sourceFiles) line(pos token.Pos) int {
	_, line := files.find(pos)
	return line
}

// locate undoes line.
func (files sourceFiles) locate(line int) position {
	for len(files) > 1 && line > files[0].LineCount() {
		line, files = line-files[0].LineCount(), files[1:]
	}
	return position{file: files[0].Name(), line: line}
}
