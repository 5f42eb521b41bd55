package classroom

// Shown moves the class to a step of a run.
type Shown struct {
	Fixed  bool   `json:"on,omitempty"` // the lesson's fixed version is showing
	Link   string `json:"link"`
	Lesson string `json:"lesson"`
}

func (Shown) refusal(*Class) error { return nil }

func (e Shown) apply(c *Class) {
	if e.Lesson != c.Lesson {
		c.clearPoll()
	} else if c.Voting() && c.Poll.closedBy(e.Link) {
		c.closePoll()
	}
	c.AtLoad = false
	c.Link, c.Lesson, c.revealed[e.Lesson] = e.Link, e.Lesson, c.revealed[e.Lesson] || e.Fixed
}

// TabShown picks a tab of the code panel.
type TabShown struct {
	Tab string `json:"key"`
}

func (e TabShown) refusal(c *Class) error { return refuseIf(c.Tab == e.Tab, ErrStale) }
func (e TabShown) apply(c *Class)         { c.Tab = e.Tab }

// LoadShown moves the class to the load lab.
type LoadShown struct{}

func (LoadShown) refusal(c *Class) error { return refuseIf(c.AtLoad, ErrStale) }

func (LoadShown) apply(c *Class) {
	c.AtLoad = true
	c.clearPoll()
}

// CalledBack brings every student's page back to the instructor's step.
type CalledBack struct{}

func (CalledBack) refusal(*Class) error { return nil }
func (CalledBack) apply(c *Class)       { c.Calls++ }

// HidingSet says whether each lesson's Fixed is hidden until the instructor shows it.
type HidingSet struct {
	Hiding bool `json:"on,omitempty"`
}

func (HidingSet) refusal(*Class) error { return nil }

func (e HidingSet) apply(c *Class) {
	c.Hiding = e.Hiding
	clear(c.revealed)
}

// Hides reports whether a lesson's Fixed is still kept from the students. Homework cannot be done without it.
func (c *Class) Hides(lesson string) bool {
	if !c.Hiding || c.revealed[lesson] {
		return false
	}
	_, set := c.Item(func(item Item) bool { return item.Kind == LessonItem && item.ID == lesson })
	return !set
}
