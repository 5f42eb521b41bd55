package links

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// MaxLength is in bytes. It has room for the most moves that a run may
// have, unless they are long console lines.
const MaxLength = 16 << 10

var errLinkLength = i18n.NewError("error.link-length", "max", strconv.Itoa(MaxLength))

// Parse reads a link, with or without its host. A short one, with no format
// version, names a scenario and takes that scenario's numbers.
func Parse(c *course.Course, text string) (Link, error) {
	if len(text) > MaxLength {
		return Link{}, errLinkLength
	}
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return Link{}, i18n.NewError("error.link-syntax")
	}
	query, err := url.ParseQuery(address.RawQuery)
	_, id, isLesson := strings.Cut(address.Path, "/lessons/")
	if err != nil || !isLesson {
		return Link{}, i18n.NewError("error.link-syntax")
	}
	lesson, err := c.Lesson(strings.TrimSuffix(id, "/"))
	if err != nil {
		return Link{}, err
	}

	r := reader{query: query, registry: c.Registry}
	var link Link
	if query.Has("v") {
		link = r.fullLink(lesson)
		if query.Has("challenge") {
			link.Challenge, err = c.Challenge(query.Get("challenge"))
			link.Claimed = oneOf(&r, "holds", "no", "yes") == "yes"
			r.fail(err)
		}
	} else {
		link = r.shortLink(lesson)
	}
	if query.Has("yours") {
		link.Yours, link.Against = r.yours(link.Buggy), oneOf(&r, "against", "", Buggy, Fixed)
		link.Exercise, _ = c.Exercise(query.Get("exercise")) // the run is whole on a server that lacks it
	}
	link.Side = oneOf(&r, "side", link.Sides()...)
	link.Mode = oneOf(&r, "mode", Guided, BreakIt)
	if r.err == nil {
		link.Accused = accusedIn(link, query.Get("accused"))
	}
	link.Step = r.number("step", cmp.Or(query.Get("step"), "0"))
	link.Call = r.number("call", cmp.Or(query.Get("call"), "0"))
	if r.err != nil {
		return Link{}, r.err
	}
	// The page reconnects with the link as it is written out, which escapes may lengthen.
	if len(link.String()) > MaxLength {
		return Link{}, errLinkLength
	}
	return link, link.Validate()
}

// reader reads a link's fields, and keeps the first thing that is wrong.
type reader struct {
	query    url.Values
	registry *versions.Registry
	err      error
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) malformed(name, value string) {
	r.fail(i18n.NewError("error.link-field", "name", name, "value", value))
}

func (r *reader) shortLink(lesson *course.Lesson) Link {
	for _, name := range []string{"buggy", "fixed", "stock", "ttl", "retry", "renew", "client", "move", "pause", "replica", "threads"} {
		if r.query.Has(name) {
			r.required("v")
		}
	}
	scenario, err := lesson.Scenario(cmp.Or(r.query.Get("scenario"), lesson.Scenarios[0].ID))
	if err != nil {
		r.fail(err)
		return Link{}
	}
	return Start(lesson, scenario)
}

func (r *reader) fullLink(lesson *course.Lesson) Link {
	if format := r.query.Get("v"); format != linkFormat {
		r.fail(i18n.NewError("error.link-format", "value", format))
	}
	r.number("step", r.required("step"))
	link := Link{
		Lesson: lesson, Buggy: r.version("buggy"), Fixed: r.version("fixed"), Source: r.query.Get("source"),
		Params: sim.Params{
			Replica:    oneOf(r, "replica", "no", "yes") == "yes",
			Data:       shop.Stocked(r.number("stock", r.required("stock"))),
			Threads:    r.number("threads", cmp.Or(r.query.Get("threads"), "0")),
			TTL:        r.duration("ttl", r.required("ttl")),
			Retry:      r.duration("retry", r.required("retry")),
			RenewEvery: r.duration("renew", r.required("renew")),
		},
		Pause: r.duration("pause", cmp.Or(r.query.Get("pause"), "0")),
	}
	if link.Pause > sim.MaxTime {
		r.malformed("pause", r.query.Get("pause"))
	}
	// The run is whole without its scenario, which a teacher may have renamed.
	link.Scenario, _ = lesson.Scenario(r.query.Get("scenario"))
	for _, text := range r.query["client"] {
		link.Clients = append(link.Clients, r.client(text))
	}
	for _, text := range r.query["move"] {
		link.Moves = append(link.Moves, r.move(text))
	}
	return link
}

func (r *reader) required(name string) string {
	if !r.query.Has(name) {
		r.fail(i18n.NewError("error.link-missing", "name", name))
	}
	return r.query.Get(name)
}

func (r *reader) version(name string) *versions.Version {
	// A plus sign that was not escaped arrives as a space.
	version, err := r.registry.Find(strings.ReplaceAll(r.required(name), " ", "+"))
	r.fail(err)
	return version
}

// yours reads a student's source. Unless the link says otherwise, it runs as buggy does.
func (r *reader) yours(like *versions.Version) *versions.Version {
	src, err := source.Unpack(r.query.Get("yours"))
	if r.fail(err); r.query.Has("like") {
		like = r.version("like")
	}
	if r.err != nil {
		return nil
	}
	yours := versions.FromSource(src, like)
	if probe := oneOf(r, "probe", append([]versions.Probe{""}, versions.Probes...)...); probe != "" && r.err == nil && yours.Language() == source.Java {
		return yours.Under(probe)
	}
	return yours
}

func (r *reader) number(name, text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		r.malformed(name, text)
	}
	return int(n)
}

func (r *reader) duration(name, text string) time.Duration {
	return time.Duration(r.number(name, text)) * time.Millisecond
}

func (r *reader) client(text string) sim.Client {
	parts := append(strings.Split(text, "."), "")
	if len(parts) != 4 && (len(parts) != 5 || !slices.Contains(shop.Inputs, parts[3])) {
		r.malformed("client", text)
		return sim.Client{}
	}
	return sim.Client{
		Arrive: r.duration("client", parts[0]), Work: r.duration("client", parts[1]),
		Sales: r.number("client", parts[2]), Input: parts[3],
	}
}

func (r *reader) move(text string) sim.Move {
	what, rest, _ := strings.Cut(text, "_")
	where, line, _ := strings.Cut(rest, "_")
	action, place := strings.Split(what, "."), strings.Split(where, ".")
	if len(action) != 3 || len(place) != 5 {
		r.malformed("move", text)
		return sim.Move{}
	}
	return sim.Move{
		Action: sim.Action{Kind: sim.ActionKind(action[0]), Target: action[1], Duration: r.duration("move", action[2]), Text: line},
		Place: sim.Place{
			Anchor: sim.Anchor{Thread: place[0], Landmark: sim.Landmark(place[1]), Occurrence: r.number("move", place[2])},
			Delay:  r.duration("move", place[3]), Commands: r.number("move", place[4]),
		},
	}
}

// oneOf reads a field that is the first of its values when it is left out.
func oneOf[T ~string](r *reader, name string, values ...T) T {
	value := cmp.Or(T(r.query.Get(name)), values[0])
	if !slices.Contains(values, value) {
		r.malformed(name, string(value))
	}
	return value
}
