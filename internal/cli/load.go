package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/loadlab"
)

type loadCommand struct {
	Version  string        `arg:"" help:"A single-node version, such as nolock, setnx or renewal; or final, for the finished lock."`
	Stock    int           `default:"${loadStock}" help:"Items to sell, and requests to send (at most ${loadMaxStock})."`
	Clients  int           `default:"${loadClients}" help:"Requests in flight at once (at most ${loadMaxClients})."`
	Retry    time.Duration `default:"${loadRetry}" help:"A waiter's sleep between two tries, give or take half. 0s spins. final has no use for it."`
	Work     time.Duration `default:"${loadWork}" help:"A sale's pause between reading the stock and writing it."`
	TTL      time.Duration `default:"${loadTTL}" help:"How long a lease lasts."`
	Segments int           `default:"1" help:"Split the stock into this many parts, each with its own lock (at most ${loadMaxSegments})."`
	Kill     bool          `xor:"fault" help:"A third of the way through, kill shop A while it holds the lock."`
	Freeze   bool          `xor:"fault" help:"Freeze it there instead, for 2 s longer than the TTL. Not on Windows."`
	redisFlag
	JSON bool `help:"Print JSON."`
}

// loadVars fills in the flags' defaults and limits.
func loadVars() kong.Vars {
	defaults := loadlab.Defaults()
	return kong.Vars{
		"loadStock": fmt.Sprint(defaults.Stock), "loadMaxStock": fmt.Sprint(loadlab.MaxStock),
		"loadClients": fmt.Sprint(defaults.Clients), "loadMaxClients": fmt.Sprint(loadlab.MaxClients),
		"loadMaxSegments": fmt.Sprint(loadlab.MaxSegments),
		"loadRetry":       defaults.Retry.String(), "loadWork": defaults.Work.String(), "loadTTL": defaults.TTL.String(),
	}
}

func (loadCommand) Help() string {
	return `Two shops, each a process of its own, sell one stock over HTTP. A load ends after ` +
		i18n.English.Duration(loadlab.TimeLimit) + ` at most, or at Ctrl-C, and leaves no key behind. The exit status is 0 whatever the result.

Examples:

    locklab load nolock
    locklab load setnx --kill
    locklab load renewal --retry 0s
    locklab load optimistic --stock 500
    locklab load final --work 20ms --stock 1000 --segments 10
    locklab load final --redis localhost:6379 --json`
}

func (c loadCommand) Run(env environment) error {
	settings := loadlab.Settings{Version: c.Version, Stock: c.Stock, Clients: c.Clients, Retry: c.Retry, Work: c.Work, TTL: c.TTL, Segments: c.Segments}
	if c.Kill {
		settings.Fault = loadlab.Kill
	} else if c.Freeze {
		settings.Fault = loadlab.Freeze
	}
	lab := &loadlab.Lab{Redis: c.Redis}
	defer lab.Close()
	if err := lab.Start(settings); err != nil {
		return err
	}
	hideBar := showStatus(env.stderr, func() string {
		runs, _ := lab.Watch()
		return progressBar(runs[0])
	})
	run := lab.Wait(env.ctx)
	hideBar()

	switch {
	case run.Outage != "":
		return fmt.Errorf("%s\n%s", i18n.English.Say("outage."+string(run.Outage)), run.Error)
	case run.Ending == loadlab.Failed:
		return errors.New(run.Error)
	case c.JSON:
		return printJSON(env.stdout, newLoadResult(run))
	}
	return printLoad(env.stdout, run)
}

func progressBar(run loadlab.Run) string {
	const cells = 24
	var bar strings.Builder
	filled := strings.Repeat("#", cells*run.Answered/run.Settings.Stock)
	fmt.Fprintf(&bar, "[%-*s] sold %d/%d, stock %d", cells, filled, run.Sold, run.Settings.Stock, run.Stock)
	for i, state := range run.Shops {
		if run.Ending == "" && (state == loadlab.Frozen || state == loadlab.Dead) {
			fmt.Fprintf(&bar, ", %s %s", loadlab.ShopNames[i], state)
		}
	}
	return bar.String()
}

type loadResult struct {
	Version         string         `json:"version"`
	Redis           string         `json:"redis"`
	Ending          loadlab.Ending `json:"ending"`
	Stock           int            `json:"stock"`
	Sold            int            `json:"sold"`
	Lost            int            `json:"lost"`
	Unsold          int            `json:"unsold"`
	CutOff          int            `json:"cut_off"`
	Unconfirmed     int            `json:"unconfirmed"`
	Aborts          int            `json:"aborts"`
	Hops            int            `json:"hops"`
	Seconds         float64        `json:"seconds"`
	PerSecond       int            `json:"per_second"`
	CommandsPerSale float64        `json:"commands_per_sale"`
	MeanWaitMS      float64        `json:"mean_wait_ms"`
	WorstWaitMS     float64        `json:"worst_wait_ms"`
	Notes           []string       `json:"notes"`
}

func newLoadResult(run loadlab.Run) loadResult {
	round := func(n float64) float64 { return math.Round(n*100) / 100 }
	return loadResult{
		Version: run.Settings.Version, Redis: run.Redis, Ending: run.Ending,
		Stock: run.Stock, Sold: run.Sold, Lost: run.Lost(),
		Unsold: run.Unsold, CutOff: run.CutOff, Unconfirmed: run.Unconfirmed(), Aborts: run.Aborts, Hops: run.Hops,
		Seconds: round(run.At.Seconds()), PerSecond: int(math.Round(run.PerSecond())), CommandsPerSale: round(run.CommandsPerSale()),
		MeanWaitMS: round(run.MeanWait().Seconds() * 1000), WorstWaitMS: round(run.WorstWait.Seconds() * 1000),
		Notes: run.Notes(i18n.English),
	}
}

func printLoad(out io.Writer, run loadlab.Run) error {
	_, err := fmt.Fprintf(out, `%s on %s: %d items, %d clients

stock %d, sold %d, lost updates %d
%.0f sales a second over %.1f s, %.1f commands a sale
waited %d ms on average, %d ms at worst

%s
`,
		run.Settings.Version, run.Redis, run.Settings.Stock, run.Settings.Clients,
		run.Stock, run.Sold, run.Lost(),
		run.PerSecond(), run.At.Seconds(), run.CommandsPerSale(),
		run.MeanWait().Milliseconds(), run.WorstWait.Milliseconds(),
		strings.Join(run.Notes(i18n.English), "\n"))
	return err
}
