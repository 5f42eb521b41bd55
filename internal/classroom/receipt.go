package classroom

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
)

// Receipt returns proof that a student's work reached the server at some time, in Unix milliseconds. The student
// sends it with each later try, so that work which could not be judged or stored at first is not late for that.
// It is signed and not stored, since it is needed when the disk is full, and any of a class's servers can check it.
func (m Member) Receipt(work string, at int64) string {
	var secret string // the hash of the instructor's first pass, which no page shows
	m.View(func(c *Class) { secret = c.instructors[0] })
	signature := hmac.New(sha256.New, []byte(secret))
	signature.Write(fmt.Appendf(nil, "%d %d %s", m.Student, at, work))
	return fmt.Sprintf("%d.%x", at, signature.Sum(nil))
}

// ReceivedAt returns the time on a receipt, if that was given to this student for this very work.
func (m Member) ReceivedAt(work, receipt string) (at int64, ok bool) {
	digits, _, _ := strings.Cut(receipt, ".")
	at, err := strconv.ParseInt(digits, 10, 64)
	return at, err == nil && hmac.Equal([]byte(receipt), []byte(m.Receipt(work, at)))
}
