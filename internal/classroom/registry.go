package classroom

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// ErrNotMember is the same whether the class or the secret is wrong, so that it tells a guesser nothing.
var ErrNotMember = i18n.NewError("class.error.not-member")

// evictAfter is how long a class stays in memory with nobody in it. It must outlast
// any request, since two rooms of one class would not hear of each other's writes.
const evictAfter = 10 * time.Minute

// Registry is every class in a store. It is safe for concurrent use.
type Registry struct {
	Store classlog.Store

	mu    sync.Mutex
	rooms map[string]*Room // by code
	swept time.Time
}

// Pass is "CODE.SECRET": what an instructor or a student holds. Only its hash is stored.
type Pass string

// Code returns the code of the pass's class.
func (p Pass) Code() string {
	code, _, _ := strings.Cut(string(p), ".")
	return code
}

func (p Pass) hash() string { return hashOf(string(p)) }

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func newPass(code string) Pass { return Pass(code + "." + rand.Text()) }

// derivedPass is always the same for one class and seed, and does not reveal the seed.
func derivedPass(code, seed string) Pass {
	return Pass(fmt.Sprintf("%s.%.16x", code, sha256.Sum256([]byte(code+" "+seed))))
}

// Member is someone whose pass a class knows.
type Member struct {
	*Room
	Student int // 0 for the instructor
}

// IsInstructor reports whether the member is the class's instructor.
func (m Member) IsInstructor() bool { return m.Student == 0 }

// ID tells a member from every other, in any class. It is no secret.
func (m Member) ID() string { return fmt.Sprintf("%s-%d", m.Code, m.Student) }

// Name returns a student's name. It is empty for the instructor, and after removal.
func (m Member) Name() (name string) {
	m.ViewStudent(func(_ *Class, s *Student) { name = s.Name })
	return name
}

// ViewStudent is View, and calls look only for a student who is still in the class.
func (m Member) ViewStudent(look func(*Class, *Student)) {
	m.View(func(c *Class) {
		if student := c.Student(m.Student); student != nil {
			look(c, student)
		}
	})
}

// Start makes a class, and returns its instructor's pass.
func (reg *Registry) Start(ctx context.Context) (Pass, error) {
	for {
		pass := newPass(newCode())
		first := Encode(Created{Format: logFormat, Hash: pass.hash()})
		if err := reg.Store.Create(ctx, pass.Code(), first); !errors.Is(err, classlog.ErrExists) {
			return pass, err
		}
	}
}

// NewInstructorPass returns a new pass for a class's instructor, and the record that makes it work once it is in the log.
func NewInstructorPass(code string) (pass Pass, record []byte) {
	pass = newPass(code)
	return pass, Encode(InstructorAdded{pass.hash()})
}

// Authenticate returns who a pass belongs to.
func (reg *Registry) Authenticate(ctx context.Context, pass Pass) (Member, error) {
	room, err := reg.room(ctx, pass.Code())
	if errors.Is(err, ErrNoClass) {
		return Member{}, ErrNotMember
	}
	if err != nil {
		return Member{}, err
	}
	member, hash := Member{Room: room}, pass.hash()
	err = ErrNotMember
	room.View(func(c *Class) {
		if slices.Contains(c.instructors, hash) { // how long hashes take to compare says nothing of a pass
			err = nil
		} else if student := c.byHash[hash]; student != nil && !student.Removed {
			member.Student, err = student.ID, nil
		}
	})
	return member, err
}

// room returns a class's room, up to date.
func (reg *Registry) room(ctx context.Context, code string) (*Room, error) {
	if !IsCode(code) {
		return nil, ErrNoClass
	}
	room := reg.roomFor(code)
	err := room.catchUp(ctx)
	room.mu.RLock()
	read, gone := room.class.events > 0, room.gone
	room.mu.RUnlock()
	// Only a class that has been read stays in memory, so guessing codes fills nothing.
	if !read || gone {
		reg.forget(room)
	}
	if read && gone { // it may since have been restored from a backup
		return reg.room(ctx, code)
	}
	return room, err
}

func (reg *Registry) forget(room *Room) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	if reg.rooms[room.Code] == room {
		delete(reg.rooms, room.Code)
	}
}

func (reg *Registry) roomFor(code string) *Room {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	if time.Since(reg.swept) > evictAfter {
		reg.swept = time.Now()
		maps.DeleteFunc(reg.rooms, func(_ string, room *Room) bool { return room.idle() })
	}
	if reg.rooms == nil {
		reg.rooms = map[string]*Room{}
	}
	if reg.rooms[code] == nil {
		reg.rooms[code] = newRoom(reg.Store, code)
	}
	reg.rooms[code].touch()
	return reg.rooms[code]
}

func (r *Room) touch() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used = time.Now()
}

func (r *Room) idle() bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.watchers == 0 && time.Since(r.used) > evictAfter
}
