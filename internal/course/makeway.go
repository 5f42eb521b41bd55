package course

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// newerLessons were not in the first release that read an instructor's folder, so a
// folder may have had one of their ids, or the name of one of their stages, first.
var newerLessons = []string{"local", "errors", "wake", "fair", "read-write", "watch"}

// makeWay leaves out each newer lesson whose names the folder uses for things of its own. It
// returns the built-in names that are then free for a stage. Stored links and marks go by those names.
func (c *Course) makeWay(from folder) (freed []string) {
	var leaving []*Lesson
	for _, name := range from.subfolders(stagesFolder) {
		if l := c.LessonOf(name); l != nil && slices.Contains(newerLessons, l.ID) {
			leaving, freed = append(leaving, l), append(freed, name)
		}
	}
	for _, dir := range from.subfolders(".") {
		_, id := splitFolderName(dir)
		if l, err := c.Lesson(id); err == nil && slices.Contains(newerLessons, id) && from.hasWholeLesson(dir) {
			leaving = append(leaving, l)
		}
	}
	for _, l := range leaving {
		c.leaveOut(l)
	}
	return freed
}

// hasWholeLesson tells a lesson from scenarios that are added to one. A file with a mistake is reported when it is read.
func (f folder) hasWholeLesson(dir string) bool {
	saved, _ := fs.ReadFile(f, path.Join(dir, lessonFile))
	document, err := parse(source.Decode(saved))
	var fields map[string]any
	return err == nil && document.Decode(&fields) == nil && fields["title"] != nil
}

// leaveOut removes a lesson, and what leads to it.
func (c *Course) leaveOut(lesson *Lesson) {
	at := slices.Index(c.Lessons, lesson)
	if at < 0 {
		return
	}
	c.Lessons = slices.Delete(c.Lessons, at, at+1)
	for i, l := range c.Lessons {
		l.Number = i + 1
	}
	c.Exercises = slices.DeleteFunc(c.Exercises, func(e *Exercise) bool { return e.Lesson == lesson })
	c.Challenges = slices.DeleteFunc(c.Challenges, func(ch *Challenge) bool { return c.LessonOf(ch.Version) == nil && lesson.teaches(ch.Version) })
	for i, ch := range c.Challenges {
		ch.Number = i + 1
	}
	for _, p := range c.Properties {
		if p.Lesson == lesson.ID {
			p.Lesson = c.Lessons[at-1].ID
		}
	}

	opens := func(link string) bool {
		page, _, _ := strings.Cut(link, "?")
		return page == "/lessons/"+lesson.ID
	}
	c.Review.Path = slices.DeleteFunc(c.Review.Path, func(s Stop) bool { return s.Lesson == lesson.ID || opens(s.Still.Link) })
	c.Review.Interview = slices.DeleteFunc(c.Review.Interview, func(q *InterviewQuestion) bool { return opens(q.Link) })
	for i := range c.Plans {
		c.Plans[i].Steps = slices.DeleteFunc(c.Plans[i].Steps, func(s PlanStep) bool { return opens(s.Link) })
	}
}
