// Package classes serves a class: joining it, following it, voting in it and teaching
// it. Like package server, it offers no API.
package classes

import (
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/server/site"
)

// classesAtOnce can be started together, and after that one a minute.
const classesAtOnce = 100

// Handlers serves every class in one store.
type Handlers struct {
	*site.Site
	registry   classroom.Registry
	plans      plans.Library
	broadcast  *broadcast
	newClasses *rate.Limiter
}

// New returns the handlers for the classes in a store.
func New(s *site.Site, store classlog.Store) *Handlers {
	library := plans.NewLibrary(s.Player.Course)
	return &Handlers{
		Site:       s,
		registry:   classroom.Registry{Store: store},
		plans:      library,
		broadcast:  newBroadcast(s.Player, s.Screens, library),
		newClasses: rate.NewLimiter(rate.Every(time.Minute), classesAtOnce),
	}
}

// Route adds the students' and the instructors' routes.
func (s *Handlers) Route(e *echo.Echo) {
	s.routeStudents(e)
	s.routeInstructors(e)
}

func (s *Handlers) routeStudents(e *echo.Echo) {
	e.Match(site.PageMethods, "/join", s.joinPage)
	e.Match(site.PageMethods, "/join/:code", s.joinPage)
	e.POST("/join", s.join)
	e.Match(site.PageMethods, "/class", s.only(student, s.followPage))
	e.Match(site.PageMethods, "/class/explore", s.only(student, s.explore))
	e.GET("/class/live", s.classLive(student))
	e.POST("/class/vote", s.only(student, vote))
	e.POST("/class/leave", s.leaveClass)
	e.POST("/join/personal", s.enterByCode)
	e.POST("/class/code", s.only(student, s.personalCode))
	e.POST("/class/sign-out", s.only(student, s.signOut))
	e.Match(site.PageMethods, "/class/homework", s.only(student, s.homeworkPage))
	e.Match(site.PageMethods, "/class/work", s.only(student, s.ownWorkPage))
	e.POST("/class/work", s.only(student, s.takeWork))
	e.POST("/class/receipt", s.only(student, giveReceipt))
}

func (s *Handlers) routeInstructors(e *echo.Echo) {
	e.Match(site.PageMethods, "/teach", s.teachPage)
	e.POST("/teach", s.startClass)
	e.POST("/teach/key", s.enterKey)
	e.POST("/teach/resume", s.resumeClass)
	e.POST("/teach/leave", s.stopTeaching)
	// These two need no class, so that deleting one does not leave phones let in for good.
	e.GET("/teach/phones", s.atThisMachine(s.phonesState))
	e.POST("/teach/phones/out", s.atThisMachine(s.shutPhonesOut))

	// Everything under /teach/class is the instructor's alone.
	e.Match(site.PageMethods, "/teach/class", s.only(instructor, s.dashboardPage))
	e.Match(site.PageMethods, "/teach/class/qr.png", s.only(instructor, s.qrCode))
	e.Match(site.PageMethods, "/teach/class/private-link.txt", s.only(instructor, s.privateLink))
	e.Match(site.PageMethods, "/teach/class/results", s.only(instructor, s.resultsPage))
	e.Match(site.PageMethods, "/teach/class/results.csv", s.only(instructor, resultsCSV))
	e.GET("/teach/class/live", s.classLive(instructor))
	e.POST("/teach/class/do", s.only(instructor, s.instruct))
	e.POST("/teach/class/phones", s.atThisMachine(s.only(instructor, s.letPhonesIn)))
	e.POST("/teach/class/delete", s.only(instructor, s.deleteClass))
	e.Match(site.PageMethods, "/teach/class/private-link.png", s.only(instructor, s.privateQRCode))
	e.Match(site.PageMethods, "/teach/class/homework", s.only(instructor, s.assignmentsPage))
	e.POST("/teach/class/homework", s.only(instructor, s.assign))
	e.Match(site.PageMethods, "/teach/class/marks", s.only(instructor, s.marksPage))
	e.POST("/teach/class/code", s.only(instructor, s.reissueCode))
	e.Match(site.PageMethods, "/teach/class/roster", s.only(instructor, s.rosterPage))
	e.POST("/teach/class/roster", s.only(instructor, s.setRoster))
	e.Match(site.PageMethods, "/teach/class/notes", s.only(instructor, s.notesPage))
	e.Match(site.PageMethods, "/teach/class/plans", s.only(instructor, s.plansPage))
	e.Match(site.PageMethods, "/teach/class/plan.json", s.only(instructor, s.exportPlan))
	e.POST("/teach/class/plans", s.only(instructor, s.addPlan))
	e.POST("/teach/class/plans/step", s.only(instructor, s.saveStep))
	e.POST("/teach/class/plans/move", s.only(instructor, moveStep))
}
