package recording

import (
	"context"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"golang.org/x/sync/errgroup"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

// Export is the guided course as static files.
type Export struct {
	Player *play.Player
	// LockSource holds the files of package lock, for the page that shows them.
	LockSource fs.FS
	// Server, if it is not empty, is where readers are sent for what is not recorded.
	Server string
	// Only, if it is set, picks the runs to record. The others then need a server.
	Only func(links.Link) bool
}

// Summary says what an export holds.
type Summary struct{ Runs, Screens, Files, Bytes int }

// plannedRun is a run to record.
type plannedRun struct {
	// entries are the screens that something links to. Buttons lead to the rest.
	entries    []links.Link
	shortLinks []string

	indexed
	screens int
}

// Write makes the folder dir, or replaces the earlier export in it. If it fails, dir is as it was.
func (e Export) Write(ctx context.Context, dir string) (summary Summary, err error) {
	out, err := openFolder(dir)
	if err != nil {
		return summary, err
	}
	defer func() {
		if err != nil {
			out.abandon()
		}
	}()
	m := manifest{
		wordings: wordings{Langs: i18n.Languages(), Codes: source.Languages},
		Pages:    map[string]string{}, Lessons: map[string]string{}, Home: "/", Server: e.Server,
	}
	pages, err := e.pages(ctx)
	if err != nil {
		return summary, err
	}
	var linking []string
	for path, page := range pages {
		name, made := m.recordPage(page)
		if err := out.addScripts(made); err != nil {
			return summary, err
		}
		m.Pages[path] = name
		linking = append(linking, web.Render(page(web.Reader{Lang: i18n.English})))
	}
	slices.Sort(linking)
	runs, err := e.plan(strings.Join(linking, ""))
	if err != nil {
		return summary, err
	}
	if err := e.recordRuns(ctx, m.wordings, runs, out); err != nil {
		return summary, err
	}
	byLesson := map[*course.Lesson][]indexed{}
	for _, run := range runs {
		lesson := run.entries[0].Lesson
		byLesson[lesson] = append(byLesson[lesson], run.indexed)
		summary.Screens += run.screens
	}
	for lesson, entries := range byLesson {
		name, made := recordValue(entries)
		if err := out.addScripts(made); err != nil {
			return summary, err
		}
		m.Lessons[web.LessonURL(lesson)] = name
	}
	if err := writePlayer(m, out); err != nil {
		return summary, err
	}
	summary.Runs, summary.Files, summary.Bytes = len(runs), len(out.written)+1, out.bytes
	return summary, nil
}

// pages returns those that show no run, by their paths.
func (e Export) pages(ctx context.Context) (map[string]func(web.Reader) templ.Component, error) {
	c := e.Player.Course
	showcase, err := e.Player.Showcase(ctx)
	if err != nil {
		return nil, err
	}
	return map[string]func(web.Reader) templ.Component{
		"/": func(r web.Reader) templ.Component {
			return web.Home(r, c, web.NewScreen(r, showcase, e.Player.Redis), templ.NopComponent)
		},
		"/matrix":    func(r web.Reader) templ.Component { return web.Matrix(r, c) },
		"/review":    func(r web.Reader) templ.Component { return web.Review(r, c) },
		"/take-home": func(r web.Reader) templ.Component { return web.TakeHome(r, c, e.LockSource) },
	}, nil
}

var linkToRun = regexp.MustCompile(`href="(/lessons/[^"]*)"`)

// plan returns the run of every scenario, and every run that some HTML links to.
func (e Export) plan(linking string) ([]*plannedRun, error) {
	var short, found []string
	for _, lesson := range e.Player.Course.Lessons {
		short = append(short, web.LessonURL(lesson))
		for _, scenario := range lesson.Scenarios {
			short = append(short, web.LessonURL(lesson)+"?scenario="+scenario.ID)
		}
	}
	for _, match := range linkToRun.FindAllStringSubmatch(linking, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	var runs []*plannedRun
	byStart := map[string]*plannedRun{}
	for i, text := range slices.Concat(short, found) {
		link, err := links.Parse(e.Player.Course, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		if link.Mode != links.Guided || e.Only != nil && !e.Only(link) {
			continue
		}
		start := startOf(link).String()
		if byStart[start] == nil {
			byStart[start] = &plannedRun{entries: []links.Link{startOf(link)}}
			runs = append(runs, byStart[start])
		}
		run := byStart[start]
		run.entries = append(run.entries, link)
		if i < len(short) {
			run.shortLinks = append(run.shortLinks, text)
		}
	}
	return runs, nil
}

func (e Export) recordRuns(ctx context.Context, w wordings, runs []*plannedRun, out *folder) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, run := range runs {
		group.Go(func() error {
			stops, err := e.walk(ctx, run.entries)
			if err != nil {
				return fmt.Errorf("%s: %w", run.entries[0], err)
			}
			var made files
			run.indexed, made = w.recordRun(stops, e.Player.Redis)
			run.Links, run.screens = append(run.Links, run.shortLinks...), len(stops)
			return out.addScripts(made)
		})
	}
	return group.Wait()
}

func (e Export) walk(ctx context.Context, entries []links.Link) ([]*stop, error) {
	var from []*play.Session
	for _, link := range entries {
		session, err := e.Player.Open(ctx, link)
		if err != nil {
			return nil, err
		}
		from = append(from, session)
	}
	// The matrix has hundreds of runs, whose Fixed and Compare would double the export.
	return walk(ctx, reach{oneSide: entries[0].Lesson == e.Player.Course.Workbench}, from...)
}

// writePlayer adds the files that all the pages share, and last of all the page that names them.
func writePlayer(m manifest, out *folder) error {
	var java files
	m.Java, java = recordValue(versions.FinishedJava().Text)
	if err := out.addScripts(java); err != nil {
		return err
	}
	assets := files{"-player.js": []byte(courseScript()), "-style.css": []byte(styles())}
	for _, name := range []string{"icon.svg", "dark.css", "matrix.css", "review.css", "take-home.css"} {
		assets["-"+name] = web.Asset(name)
	}
	name, assets := assets.named()
	if err := out.add(assets); err != nil {
		return err
	}
	return out.commit([]byte(web.Render(coursePage(m, filesFolder+"/"+name+"-"))))
}
