package classroom

import "slices"

// Limits on a class.
const (
	MaxStudents = 2000
	maxPolls    = 500
	maxEvents   = 500_000
)

// Class is the state that results from applying a log's events in order.
type Class struct {
	Code     string
	Name     string     // given by the instructor, or empty
	Students []*Student // in the order that they joined, removed ones too
	Closed   bool       // to joining
	Hiding   bool
	Link     string // the step that the instructor is at
	Lesson   string // of that step
	Calls    int    // how often everyone has been called back
	Polls    []*Poll
	Poll     *Poll   // the one on show, or nil
	Tab      string  // of the code panel, as the instructor has it
	AtLoad   bool    // the load lab is on show, in place of the step
	Race     *Race   // the one that is on, or nil
	Races    []*Race // all of them, the latest to start last

	Roster      []Enrolled
	Assignments []*Assignment // by deadline
	Plans       []*Plan       // the instructor's own
	// Plan is the id of the one being taught, or empty. PlanMoves counts the moves within plans.
	Plan                string
	PlanStep, PlanMoves int
	// PlanResumes is the link at which the present step was left, if the class has just walked back to it.
	PlanResumes string
	planTrail   []string // where each of the steps before it was left

	instructors  []string // the hashes of the instructor's passes
	byNumber     map[string]*Student
	setQuestions map[string]Question // those that are homework, by key
	byHash       map[string]*Student
	revealed     map[string]bool
	events       int
}

// Student is one person who joined. Two may have the same name.
type Student struct {
	ID      int // from 1
	Name    string
	Removed bool
	Number  string            // on the roster, or empty
	Wins    map[string]Win    // by task
	Hints   map[string]int    // by task
	Answers map[string]Answer // by question
	Misses  []Miss

	votesAtRemoval map[int]string // by poll
}

// Present returns the students who have not been removed.
func (c *Class) Present() []*Student {
	return slices.DeleteFunc(slices.Clone(c.Students), func(s *Student) bool { return s.Removed })
}

// Student returns the student with an id, or nil if there is none in the class now.
func (c *Class) Student(id int) *Student {
	if id < 1 || id > len(c.Students) || c.Students[id-1].Removed {
		return nil
	}
	return c.Students[id-1]
}

func (c *Class) needStudent(id int) error { return refuseIf(c.Student(id) == nil, errNoStudent) }

// refusal adds to an event's own rules the one on the length of a log.
// A log at its limit can still be moved to another server, and its marks be read there.
func (c *Class) refusal(e Event) error {
	if _, moved := e.(InstructorAdded); c.events >= maxEvents && !moved {
		return overLimit("class.error.long", maxEvents)
	}
	return e.refusal(c)
}

// Created is the first event of every log.
type Created struct {
	Format int    `json:"format"`
	Hash   string `json:"hash"` // of the instructor's pass
}

func (Created) refusal(c *Class) error { return refuseIf(c.events > 0, errMalformed) }

func (e Created) apply(c *Class) {
	c.instructors, c.byHash, c.byNumber, c.revealed = []string{e.Hash}, map[string]*Student{}, map[string]*Student{}, map[string]bool{}
}

// InstructorAdded gives the instructor one more pass. The earlier ones still work.
type InstructorAdded struct {
	Hash string `json:"hash"`
}

func (InstructorAdded) refusal(*Class) error { return nil }
func (e InstructorAdded) apply(c *Class)     { c.instructors = append(c.instructors, e.Hash) }

// Named gives the class a name.
type Named struct {
	Name string `json:"name"`
}

func (Named) refusal(*Class) error { return nil }
func (e Named) apply(c *Class)     { c.Name = e.Name }
