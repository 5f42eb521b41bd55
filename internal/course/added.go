package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/lessons"
)

// Added is the part of the course that an instructor's own lessons are in.
const Added Part = "added"

const (
	stagesFolder = "stages"
	stageFile    = "stage.yaml"
)

var errStageName = errors.New("a stage's name must start with a letter, have only a-z, 0-9 and hyphens, and not be one of the course's")

// Additions are what one program adds to the built-in course. Each may be left out.
type Additions struct {
	Student fs.FS  // the folder of the stage called mine
	Folder  string // an instructor's lessons and stages
	// Compiler checks those stages. It does not decide what may run later.
	Compiler versions.Compiler
}

// LoadWith returns the built-in course with more added to it.
func LoadWith(ctx context.Context, more Additions) (*Course, error) {
	load := BuiltIn
	if more.Folder != "" { // it may add to a lesson, and others share BuiltIn's
		load = func() (*Course, error) { return Load(lessons.Files) }
	}
	loaded, err := load()
	if err != nil {
		return nil, err
	}
	c := *loaded
	c.Registry = new(versions.Registry)
	if more.Student != nil {
		c.Registry.AddStudent(more.Student)
	}
	if more.Folder != "" {
		err = c.addFolder(ctx, more.Folder, more.Compiler)
	}
	if err != nil {
		return nil, err
	}
	return &c, nil
}

func (c *Course) addFolder(ctx context.Context, dir string, compiler versions.Compiler) (err error) {
	for _, lesson := range c.Lessons {
		lesson.registry = c.Registry // so that what is added to it can name the folder's stages
	}
	if _, err := os.ReadDir(dir); err != nil {
		return err
	}
	from := folder{os.DirFS(dir), dir}
	stages, freed := from.subfolders(stagesFolder), c.makeWay(from)
	for _, name := range stages {
		if !idPattern.MatchString(name) || versions.IsReserved(name) && !slices.Contains(freed, name) {
			return from.mistakeIn(path.Join(stagesFolder, name), 0, errStageName)
		}
		if err := c.addStage(ctx, from, name, compiler); err != nil {
			return err
		}
	}
	names := slices.DeleteFunc(from.subfolders("."), func(name string) bool { return name == stagesFolder })
	if len(names)+len(stages) == 0 {
		return from.mistakeIn(".", 0, fmt.Errorf("nothing to add: a lesson is NN-ID/%s in this folder, and a stage is %s/NAME/lock.go", lessonFile, stagesFolder))
	}
	slices.SortStableFunc(names, func(a, b string) int {
		first, _ := splitFolderName(a)
		second, _ := splitFolderName(b)
		return cmp.Compare(first, second)
	})
	builtIn := c.Lessons
	for _, name := range names {
		_, id := splitFolderName(name)
		if i := slices.IndexFunc(builtIn, func(l *Lesson) bool { return l.ID == id }); i >= 0 {
			err = c.addTo(builtIn[i], from, name)
		} else {
			err = c.readLesson(from, name, Added)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// subfolders leaves out those that begin with a dot or an underscore, such as .git and __MACOSX.
func (f folder) subfolders(dir string) (names []string) {
	entries, _ := fs.ReadDir(f, dir) // a folder that is not there has none
	for _, entry := range entries {
		info, err := fs.Stat(f, path.Join(dir, entry.Name())) // follows a symbolic link
		if err == nil && info.IsDir() && !strings.ContainsAny(entry.Name()[:1], "._") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// splitFolderName takes NN-ID apart. The number may be left out.
func splitFolderName(name string) (number int, id string) {
	digits, id, _ := strings.Cut(name, "-")
	number, err := strconv.Atoi(digits)
	if err != nil {
		return 0, name
	}
	return number, id
}

// lessonAdditions is what an instructor can add to a lesson of the course. It leaves the
// lesson's questions as they are, so a student's answers count the same on any server.
type lessonAdditions struct{ Scenarios []*Scenario }

// addTo reads a folder that is named after a lesson of the course. It has scenarios, an exercise or both.
func (c *Course) addTo(lesson *Lesson, from folder, dir string) error {
	if from.has(path.Join(dir, lessonFile)) || !from.has(path.Join(dir, exerciseFile)) {
		if err := lesson.readAdditions(from, dir); err != nil {
			return err
		}
	}
	return c.readExercise(from, dir, lesson)
}

func (l *Lesson) readAdditions(from folder, dir string) error {
	var more lessonAdditions
	return read(from, path.Join(dir, lessonFile), &more, func() error {
		if err := l.checkScenarios(more.Scenarios); err != nil {
			return err
		}
		for i, s := range more.Scenarios {
			if _, err := l.Scenario(s.ID); err == nil {
				return withinItem("scenarios", i, "scenario "+s.ID, inField("id", errors.New("the lesson already has one with this id")))
			}
			s.added = true
			l.Scenarios = append(l.Scenarios, s)
		}
		return nil
	})
}

// addStage registers the lock in stages/NAME, once it has compiled.
func (c *Course) addStage(ctx context.Context, from folder, name string, compiler versions.Compiler) error {
	dir := path.Join(stagesFolder, name)
	like, err := c.readLike(from, path.Join(dir, stageFile))
	if err != nil {
		return err
	}
	files, _ := fs.Sub(from.FS, dir) // fails only for a malformed path
	src, err := source.Read(files)
	if err == nil {
		err = compiler.Build(ctx, versions.FromSource(src, like))
	}
	if err != nil {
		return from.mistakesInSource(dir, err)
	}
	c.Registry.Add(name, src, like)
	return nil
}

// readLike returns the version that lends a stage its sale, its nodes and the TTL that it is checked with.
func (c *Course) readLike(from folder, name string) (like *versions.Version, err error) {
	settings := struct{ Like string }{"nolock"}
	find := func() (err error) {
		like, err = c.Registry.Find(settings.Like)
		return inField("like", err)
	}
	if from.has(name) {
		err = read(from, name, &settings, find)
	} else {
		err = find()
	}
	return like, err
}

func (f folder) has(name string) bool {
	_, err := fs.Stat(f, name)
	return err == nil
}

// mistakesInSource gives each of a compiler's problems the full path of its file.
func (f folder) mistakesInSource(dir string, err error) error {
	problems, ok := errors.AsType[source.Problems](err)
	if !ok {
		return f.mistakeIn(dir, 0, err)
	}
	var mistakes []error
	for _, p := range problems {
		mistakes = append(mistakes, f.mistakeIn(path.Join(dir, p.File), p.Line, p.Message))
	}
	return errors.Join(mistakes...)
}
