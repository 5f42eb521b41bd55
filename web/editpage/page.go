package editpage

import (
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/web"
)

// Edited returns the version that Edit opens at a link.
func Edited(link links.Link) *versions.Version { return link.Version(link.Single()) }

// address returns where the editor's files are posted to be run or checked.
func address(r web.Reader, link links.Link, verb string) string {
	return strings.Replace(web.EditorURL(link), "?", "/"+verb+"?", 1) + "&" + wording(r)
}

// wording names the page's two languages, since another tab may change the cookies.
func wording(r web.Reader) string { return fmt.Sprintf("lang=%s&code=%s", r.Lang.Tag(), r.Code()) }

// original returns the course's version that the edited one began as. It is nil if that
// is a fix which the reader may not see yet, as when a classmate's link began there.
func original(r web.Reader, link links.Link) *versions.Version {
	like := Edited(link).Like()
	if like != link.Buggy && (r.HideFixed || link.Unsolved()) {
		return nil
	}
	return like
}

func startAt(r web.Reader, link links.Link, runsJava bool) Start {
	edited := Edited(link)
	start, language := newStart(r, web.LanguagesOf(link), runsJava)
	start.Draft, start.Source = draftName(link.Lesson.ID, edited.Name, language), edited.In(language).Editable().WithoutHints()
	if edited == link.Yours {
		start.Source, start.Own = edited.Editable(), true
		start.Origins = []Origin{{r.Say("edit.origin.run"), start.Source}}
	}
	if stage := original(r, link); stage != nil {
		start.Origins = append(start.Origins, Origin{r.Say("edit.origin.stage", "name", stage.Name), stage.In(language).Editable().WithoutHints()})
	}
	return start
}
