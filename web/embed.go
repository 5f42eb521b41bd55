package web

import (
	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
)

// EmbedPrefix goes before a run's link, to make the address of the page that other sites may frame.
const EmbedPrefix = "/embed"

// Embed returns a session's step as a page for another site's frame. It asks no question, and changes nothing.
func Embed(r Reader, session *play.Session) templ.Component {
	p := newPage(r, session, nil)
	p.unasked = true
	return embedPage(p)
}

// wording is the end of a query that keeps the reader's languages, with no cookie.
func (p page) wording() string {
	return "&lang=" + string(p.Lang.Tag()) + "&code=" + string(p.Code())
}

func (p page) embedURL(link links.Link) string {
	return EmbedPrefix + link.String() + p.wording() + when(p.Theme != "", "&theme="+p.Theme)
}

// stepBy returns the link one step on or back. In a script that is open, that is its next command, and past either end it closes.
func (p page) stepBy(by int) links.Link {
	link := p.link
	if p.script == nil {
		link.Step = min(max(link.Step+by, 0), p.last)
	} else if link.Call += by; link.Call > len(p.script.Calls) {
		link.Call = 0
	}
	return link
}
