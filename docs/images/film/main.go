// Command film makes the README's moving pictures, by playing lesson 4 and drawing each step.
//
//	go run ./docs/images/film
package main

import (
	"context"
	"fmt"
	"html"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/embedded"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/scene"
)

const (
	stepSeconds   = 1.8
	lastStepBeats = 3 // the last step stays this many times as long
	margin        = 12
	captionHeight = 36
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	c, err := course.BuiltIn()
	if err != nil {
		return err
	}
	redis, err := embedded.Start()
	if err != nil {
		return err
	}
	defer redis.Close()
	session, err := play.NewPlayer(c, redis).OpenText(context.Background(), "/lessons/token")
	if err != nil {
		return err
	}
	for name, lang := range map[string]i18n.Lang{"scene.svg": i18n.English, "scene-zh.svg": "zh"} {
		if err := os.WriteFile("docs/images/"+name, []byte(film(session.Replay, lang)), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// film shows each step in turn, until one thread has deleted another's key. Where
// nothing can move, it is a picture of that last step.
func film(run *play.Replay, lang i18n.Lang) string {
	last := slices.IndexFunc(run.Run.Frames, func(f sim.Frame) bool { return f.Broken.Has(sim.Ownership) })
	var steps strings.Builder
	var width, height int
	for step := 1; step <= last; step++ {
		s := scene.Of(scene.Source{Frames: run.Run.Frames, Step: step, Version: run.Version, Lang: lang})
		width, height = s.Size(scene.Wide)
		attributes, head := `class="step" opacity="0"`, run.Narrate(step, lang).Head
		if step == last {
			attributes = `class="last"`
		}
		drawing := strings.Replace(s.SVG(scene.Wide, "film"), "<svg", fmt.Sprintf(`<svg x="%d" y="%[1]d" width="%d" height="%d"`, margin, width, height), 1)
		fmt.Fprintf(&steps, `<g %s style="--at:%.1fs">%s<text x="%d" y="%d" font-size="16" font-weight="700" fill="var(--ink)">%s</text></g>`+"\n",
			attributes, float64(step-1)*stepSeconds, drawing, 2*margin, margin+height+captionHeight*2/3, html.EscapeString(head.In(lang, head.Values)))
	}
	width, height = width+2*margin, height+2*margin+captionHeight
	return web.WithLightColours(fmt.Sprintf(
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif">
<style>%s</style>
<rect width="%[1]d" height="%[2]d" rx="12" fill="var(--card)"/>
%[4]s</svg>
`, width, height, motion(last), steps.String()))
}

// motion loops over some steps. Each animation lasts the whole loop, and begins at its own step's time.
func motion(steps int) string {
	loop := float64(steps-1+lastStepBeats) * stepSeconds
	at := func(seconds float64) string { return fmt.Sprintf("%.3f%%", 100*seconds/loop) }
	return fmt.Sprintf(`@media (prefers-reduced-motion: no-preference) {
.step, .last { opacity: 0; animation: step %[1]gs var(--at) step-end infinite; }
.last { animation-name: last; }
.travels { stroke-dasharray: 1 2; animation: out %[1]gs var(--at) linear infinite; }
.back .travels { animation-name: back; }
.tip { animation: arrive %[1]gs var(--at) step-end infinite; }
.back .tip, .back text { animation: answer %[1]gs var(--at) step-end infinite; }
}
@keyframes step { 0%% { opacity: 1; } %[2]s, 100%% { opacity: 0; } }
@keyframes last { 0%% { opacity: 1; } %[3]s, 100%% { opacity: 0; } }
@keyframes out { 0%% { stroke-dashoffset: 1.01; } %[4]s, 100%% { stroke-dashoffset: 0; } }
@keyframes back { 0%%, %[4]s { stroke-dashoffset: 1.01; } %[5]s, 100%% { stroke-dashoffset: 0; } }
@keyframes arrive { 0%% { opacity: 0; } %[4]s, 100%% { opacity: 1; } }
@keyframes answer { 0%% { opacity: 0; } %[5]s, 100%% { opacity: 1; } }`,
		loop, at(stepSeconds), at(lastStepBeats*stepSeconds), at(0.35), at(0.7))
}
