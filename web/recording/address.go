package recording

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
)

// place says which screen of a run a link shows. address.js writes the same text.
type place string

func placeOf(link links.Link) place {
	accused := ""
	if link.Accused != nil && !link.ShowsFixed() {
		accused = link.Accused.ID
	}
	return place(fmt.Sprintf("%s/%s/%s/%s/%d/%d/%d", link.Side, link.Mode, link.Against, accused, link.Pause.Milliseconds(), link.Call, link.Step))
}

// startOf returns the first screen of a link's run. It is equal for all the links that one recording can show.
func startOf(link links.Link) links.Link {
	link.Side, link.Mode, link.Against, link.Accused = links.Buggy, links.Guided, "", nil
	link.Pause, link.Call, link.Step = 0, 0, 0
	return link
}

// ServerLink turns the address of a recording's page, such as index.html?at=/lessons/token&step=3, into
// the link that a server has for it. Any other text is returned as it is.
func ServerLink(text string) string {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !address.Query().Has("at") {
		return text
	}
	return address.Query().Get("at") + "?" + address.RawQuery
}
