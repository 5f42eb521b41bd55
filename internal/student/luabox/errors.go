package luabox

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// problem is why a script was stopped, in a form that can cross to the parent.
type problem struct {
	Kind problemKind
	Name string // what the script used or wrote
}

// problemKind is the end of a phrase's key.
type problemKind string

const (
	badSyntax      problemKind = "syntax"
	notLua         problemKind = "not-lua"
	byteOrderMark  problemKind = "byte-order-mark"
	badShebang     problemKind = "shebang"
	noGoto         problemKind = "goto"
	unfinished     problemKind = "unfinished"
	endlessLoop    problemKind = "loop"
	tooManyCalls   problemKind = "calls"
	tooDeep        problemKind = "recursion"
	outOfMemory    problemKind = "memory"
	tooSlow        problemKind = "slow"
	tooLarge       problemKind = "large"
	setsGlobal     problemKind = "global"
	undefined      problemKind = "undefined"
	notOffered     problemKind = "not-offered"
	outsideRedis   problemKind = "outside"
	noOutput       problemKind = "print"
	notRepeatable  problemKind = "random"
	unknownCommand problemKind = "command"
	notInScripts   problemKind = "not-in-scripts"
	reservedKey    problemKind = "reserved"
	serverClock    problemKind = "clock"
)

var limitOf = map[problemKind]int{
	endlessLoop: maxInstructions, tooManyCalls: maxCalls, tooDeep: maxDepth, outOfMemory: maxMemory >> 20, tooLarge: maxBytes >> 10,
}

// at returns the problem as an error, with its place if that is known.
func (p problem) at(file string, line int) error {
	if p.Kind == tooSlow { // a busy machine can be the cause
		stopped := source.At(file, line, 0, "error.lua.slow")
		return &notjudged.Error{Cause: stopped.Message.At(stopped.Place())}
	}
	const longestName = 100
	name := strings.ToValidUTF8(p.Name[:min(len(p.Name), longestName)], "")
	return source.Problems{source.At(file, line, 0, "error.lua."+string(p.Kind), "name", name, "max", strconv.Itoa(limitOf[p.Kind]))}
}

func (s sandbox) errorAt(script string, line int, p problem) error {
	file, linesAbove := s.find(script)
	if line > 0 {
		line += linesAbove
	}
	return p.at(file, line)
}

// find returns the file that is a script, or else one that quotes it whole. A
// script that is in no file gets the name that Redis gives it.
func (s sandbox) find(script string) (file string, linesAbove int) {
	if i := slices.IndexFunc(s.files, func(f source.File) bool { return f.Text == script }); i >= 0 {
		return s.files[i].Name, 0
	}
	for _, f := range s.files {
		if above, _, found := strings.Cut(f.Text, script); found {
			return f.Name, strings.Count(above, "\n")
		}
	}
	return chunkName, 0
}

var placeInReply = regexp.MustCompile(chunkName + `:\d+`)

// nameFile puts the student's own file and line in an error reply, in place of Redis's "user_script:3".
func (s sandbox) nameFile(script string, reply keyspace.Reply) keyspace.Reply {
	if !reply.IsError() {
		return reply
	}
	file, linesAbove := s.find(script)
	return keyspace.Reply(placeInReply.ReplaceAllStringFunc(string(reply), func(place string) string {
		line, _ := strconv.Atoi(strings.TrimPrefix(place, chunkName+":"))
		return file + ":" + strconv.Itoa(linesAbove+line)
	}))
}
