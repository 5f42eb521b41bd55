package classes

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// A form is counted as it is sent, where a byte of Chinese, or of a link's punctuation, takes three.
const (
	// memberFormBytes has room for the largest lock as JSON, or the longest link with a note and a question.
	memberFormBytes = 320 << 10
	// listFormBytes has room for the largest roster, or a plan with as many of those steps as it may have.
	listFormBytes = 12 << 20
)

// FormLimit returns how large a request's form may be, if it is one of a class's that may be larger
// than a stranger's. Otherwise it returns 0. It reads nothing of the form itself.
func (s *Handlers) FormLimit(c echo.Context) (limit int64, err error) {
	switch path := c.Path(); {
	case c.Request().Method != http.MethodPost:
		return 0, nil
	case path == "/class/work", path == "/class/receipt":
		_, err = s.memberWith(c, student, student.current(c))
		return memberFormBytes, err
	case path == "/teach/class/roster", path == "/teach/class/plans":
		limit = listFormBytes
	case strings.HasPrefix(path, "/teach/class/"):
		limit = memberFormBytes
	default:
		return 0, nil
	}
	// Which class it is for may be in the form, so any will do for now.
	code := cmp.Or(c.QueryParam(asField), cmp.Or(instructor.held(c)...).Code())
	_, err = s.memberWith(c, instructor, cmp.Or(instructor.heldFor(c, code)...))
	return limit, err
}
