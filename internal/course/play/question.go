package play

import (
	"context"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// OpenText starts a session at a link that is still text.
func (p *Player) OpenText(ctx context.Context, text string) (*Session, error) {
	link, err := links.Parse(p.Course, text)
	if err != nil {
		return nil, err
	}
	return p.Open(ctx, link)
}

// OpenStored is OpenText for a link from a class's log. It returns nil, and no
// error, if there is no link or the course no longer has its run.
func (p *Player) OpenStored(ctx context.Context, text string) (*Session, error) {
	session, err := p.OpenText(ctx, text)
	if _, refused := errors.AsType[*i18n.Error](err); refused && !admit.IsBusy(err) {
		return nil, nil
	}
	return session, err
}

// Asking returns the question of the step on show. A nil session has none.
func (s *Session) Asking() (course.Asked, bool) {
	return s.question(func(q course.Asked) bool { return !q.Retired })
}

// AskedAs returns the question with a key, if it belongs to the step on show. It finds
// a retired one too, since an answer or a vote may have been stored while it was asked.
func (s *Session) AskedAs(key string) (course.Asked, bool) {
	return s.question(func(q course.Asked) bool { return s.Replay.QuestionKey(q) == key })
}

func (s *Session) question(wanted func(course.Asked) bool) (course.Asked, bool) {
	if s != nil && s.Link.Side != links.Compare && s.Link.Mode == links.Guided {
		if i := slices.IndexFunc(s.Replay.Questions, func(q course.Asked) bool { return q.Step == s.Link.Step && wanted(q) }); i >= 0 {
			return s.Replay.Questions[i], true
		}
	}
	return course.Asked{}, false
}

// QuestionKey names a question in stored progress, class logs and hand-in files.
func (r *Replay) QuestionKey(q course.Asked) string {
	return r.Lesson.ID + "/" + r.Version.Name + "/" + q.ID
}
