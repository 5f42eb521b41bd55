package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/i18n"
)

type gradeCommand struct {
	Paths []string `arg:"" name:"path" help:"Files that students made with Hand in, on the home page, or folders of them."`
	Lang  string   `default:"en" help:"The language of notes and refusals: ${languages}."`
}

func (gradeCommand) Help() string {
	return `Each answer and win is replayed and each lock is judged, so one that is only claimed earns nothing.
A file may also be text that was pasted from a chat, with several hand-ins in it.
Whatever was not counted is named on standard error.
A damaged file is named, the others are still graded, and the exit status is 1.
Work that this machine could not judge is marked "?", and the exit status is 1 then too.

Example:

    locklab grade hand-ins > marks.csv`
}

func (c gradeCommand) Run(env environment) error {
	player, err := redisFlag{}.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	var status exit
	lang := i18n.Match(c.Lang)
	rows := [][]string{slices.Concat([]string{"file"}, homework.Header(player), []string{"identical to"})}
	firstWith := map[string]int{} // the row of the first file with each fingerprint
	refuse := func(name string, err error) {
		fmt.Fprintln(env.stderr, "locklab:", notGraded(lang, name, err))
		status = 1
	}
	for _, file := range handInsAt(c.Paths) {
		pieces, err := readHandIns(file)
		if err != nil {
			refuse(file, err)
		}
		for i, piece := range pieces {
			name := file
			if len(pieces) > 1 {
				name += fmt.Sprintf(" #%d", i+1)
			}
			handIn, err := homework.Parse(piece.Text)
			if err != nil {
				refuse(placeOf(lang, name, piece), err)
				continue
			}
			marks := homework.Grade(env.ctx, player, handIn)
			if env.ctx.Err() != nil {
				return env.ctx.Err()
			}
			if marks.Incomplete {
				status = 1
			}
			for _, note := range marks.Notes {
				fmt.Fprintln(env.stderr, "locklab:", note.At(name).In(lang))
			}
			row := slices.Concat([]string{classroom.TextCell(name)}, marks.Row, []string{""})
			if first, seen := firstWith[marks.Fingerprint]; seen {
				last := len(row) - 1
				row[last], rows[first][last] = rows[first][0], cmp.Or(rows[first][last], row[0])
				fmt.Fprintln(env.stderr, "locklab:", i18n.NewError("hand-in.note.identical", "file", rows[first][0]).At(name).In(lang))
			} else if marks.Fingerprint != "" {
				firstWith[marks.Fingerprint] = len(rows)
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 1 {
		return status // a header alone would bury the reasons
	}
	if err := classroom.WriteCSV(env.stdout, rows); err != nil {
		return err
	}
	return status
}

// handInsAt takes folders because no shell on Windows expands *.json, and those inside
// them because course sites export one for each student. Every file that is not hidden
// counts, so that a hand-in saved as .json.txt is not left out unseen. A folder with
// nothing in it is returned itself, to be reported.
func handInsAt(paths []string) (files []string) {
	for _, path := range paths {
		entries, _ := os.ReadDir(path) // what is no folder is opened as a file
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
		if len(entries) == 0 {
			files = append(files, path)
		}
		for _, entry := range entries {
			if inner := filepath.Join(path, entry.Name()); entry.IsDir() {
				files = append(files, handInsAt([]string{inner})...)
			} else {
				files = append(files, inner)
			}
		}
	}
	return files
}

func notGraded(lang i18n.Lang, name string, err error) string {
	cause := err.Error()
	if refusal, ok := errors.AsType[*i18n.Error](err); ok {
		cause = refusal.In(lang)
	}
	return lang.Say("hand-in.not-graded", "file", name, "error", cause)
}

func readHandIns(name string) ([]homework.Piece, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, i18n.NewError("hand-in.error.folder")
	}
	return homework.Split(file)
}

// placeOf says where a damaged hand-in is in a chat, and whose it is, so that it can be asked for again.
func placeOf(lang i18n.Lang, name string, piece homework.Piece) string {
	switch owner, line := piece.Owner(), strconv.Itoa(piece.Line); {
	case piece.Alone:
		return name
	case owner == "":
		return lang.Say("hand-in.place", "file", name, "line", line)
	default:
		return lang.Say("hand-in.place-and-name", "file", name, "line", line, "name", owner)
	}
}
