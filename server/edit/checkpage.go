package edit

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/editpage"
)

// upload is what the page Check my lock sends. web/editpage/static/check.js writes it.
type upload struct {
	Pasted string
	Files  []struct {
		Name  string
		Saved []byte // as it is on disk
	}
	Wishes shape.Wishes
}

func (s *Handlers) checkPage(c echo.Context) error {
	return site.Show(c, http.StatusOK, editpage.CheckPage(site.ReaderOf(c), s.Player.Compiler.RunsJava()))
}

func (s *Handlers) checkUpload(c echo.Context) error {
	var sent upload
	// Reading to the end lets net/http notice when the page goes away.
	text, err := io.ReadAll(c.Request().Body)
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		return i18n.NewError("check.too-much")
	}
	if err != nil || json.Unmarshal(text, &sent) != nil {
		return i18n.NewError("error.request")
	}
	ctx, reader := c.Request().Context(), site.ReaderOf(c)
	out := startStream(c.Response())
	defer out.close()
	err = s.Player.Queue.Check(ctx, func() error { return s.findAndReport(ctx, reader, sent, out.send) })
	out.send(lastUpdate(s.Site, err, reader.Lang))
	return nil
}

func (s *Handlers) findAndReport(ctx context.Context, reader web.Reader, sent upload, send func(Update)) error {
	show := func(view templ.Component) { send(Update{Elements: []string{web.Render(view)}}) }
	var files []source.File
	for _, file := range sent.Files {
		files = append(files, source.Saved(file.Name, file.Saved))
	}
	if strings.TrimSpace(sent.Pasted) != "" {
		pasted, isCode := tidy.Pasted(sent.Pasted, files)
		if !isCode {
			return i18n.NewError("check.neither")
		}
		if files = append(files, pasted); pasted.Text != sent.Pasted {
			send(Update{Files: []source.File{pasted}})
		}
	}
	project, err := source.ProjectOf(files...)
	if err != nil {
		return err
	}
	if language, _ := project.Language(); language == source.Java && !s.Player.Compiler.RunsJava() { // Find reports an error
		return i18n.NewError("check.java-refused")
	}
	show(editpage.Progress(reader, 0, 0))
	found, err := s.Player.Judge.Find(ctx, s.Player.Course, project, sent.Wishes)
	if err != nil {
		return err
	}
	show(editpage.Called(reader, found))
	report, err := s.Player.Judge.ReportFound(ctx, s.Player.Course, found, func(done, all int) { show(editpage.Progress(reader, done, all)) })
	if err == nil {
		show(editpage.Report(reader, report))
	}
	return err
}
