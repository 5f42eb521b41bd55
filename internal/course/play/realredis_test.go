package play_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// realRedis returns a player on a server of its own, and a client that looks on.
func realRedis(t *testing.T) (*play.Player, *redistest.Redis, *redis.Client) {
	t.Helper()
	server := redistest.Start(t)
	outside := redis.NewClient(&redis.Options{Addr: server.Addr})
	t.Cleanup(func() { testkit.Must(t, outside.Close()) })
	return newPlayer(t, redistest.Connect(t, server.Addr)), server, outside
}

func TestAPauseExpiresNothing(t *testing.T) {
	player, _, outside := realRedis(t)
	s := open(t, player, strings.Replace(race, "ttl=3000", "ttl=2", 1))
	testkit.Must(t, s.Seek(ctx, 1))
	time.Sleep(100 * time.Millisecond)
	if keys, err := outside.Keys(ctx, "*").Result(); err != nil || len(keys) > 0 {
		t.Errorf("between steps the server holds %q, %v", keys, err)
	}
	testkit.Must(t, s.Move(ctx, typed("PTTL lock")))
	if reply := s.Frame().Event(sim.Typed).Reply.String(); reply != "(integer) 2" {
		t.Errorf("PTTL lock gave %s", reply)
	}
}

func TestFiftySessionsDisturbNeitherEachOtherNorAForeignKey(t *testing.T) {
	player, _, outside := realRedis(t)
	testkit.Must(t, outside.MSet(ctx, "lock", "theirs", "stock", "theirs").Err())
	sessions := make([]*play.Session, 50)
	for i := range sessions {
		sessions[i] = open(t, player, strings.Replace(race, "stock=10", fmt.Sprint("stock=", 100+i), 1))
	}
	var wg sync.WaitGroup
	for i, s := range sessions {
		wg.Go(func() {
			err := s.Move(ctx, typed(fmt.Sprint("SET mine ", i)))
			for err == nil && s.Link.Step < s.LastStep() {
				err = s.Seek(ctx, s.Link.Step+1)
			}
			mine, _ := s.Frame().Nodes[1].Keys.Get("mine")
			if err != nil || shop.StockIn(s.Frame().Data()) != 98+i || mine.Value != fmt.Sprint(i) {
				t.Errorf("session %d ended with %v, %v", i, s.Frame().Nodes, err)
			}
		})
	}
	wg.Wait()
	if got := fmt.Sprint(outside.DBSize(ctx).Val(), outside.MGet(ctx, "lock", "stock").Val()); got != "2 [theirs theirs]" {
		t.Errorf("the server's number of keys and the foreign values are %s", got)
	}
}

func TestAStepReachesRedisOnceUntilAReset(t *testing.T) {
	player, _, outside := realRedis(t)
	s := open(t, player, strings.Replace(race, "atomic", "setnx", 1))
	testkit.Must(t, outside.ConfigResetStat(ctx).Err())
	testkit.Must(t, s.Seek(ctx, 1))
	first := outside.InfoMap(ctx, "commandstats").Item("Commandstats", "cmdstat_setnx")
	testkit.Must(t, s.Seek(ctx, 0))
	testkit.Must(t, s.Seek(ctx, 1))
	if again := outside.InfoMap(ctx, "commandstats").Item("Commandstats", "cmdstat_setnx"); first == "" || again != first {
		t.Errorf("SETNX after the step: %q, and after Back and Next: %q", first, again)
	}
	testkit.Must(t, s.Reset(ctx))
	testkit.Must(t, s.Seek(ctx, 1))
	if anew := outside.InfoMap(ctx, "commandstats").Item("Commandstats", "cmdstat_setnx"); anew == first {
		t.Errorf("SETNX after Reset and Next is still %q", anew)
	}
}

func TestASessionKeepsItsPlaceThroughAnOutage(t *testing.T) {
	player, server, _ := realRedis(t)
	s := open(t, player, race)
	testkit.Must(t, s.Seek(ctx, 1))
	place := s.Link.String()
	clicks := []play.Request{{Op: "next"}, {Op: "side", Name: "fixed"}, {Op: "move", Name: "type", Text: "DEL lock"}}

	server.Stop()
	for _, click := range clicks {
		if err := s.Do(ctx, click); !errors.Is(err, keyspace.ErrUnreachable) || s.Link.String() != place {
			t.Fatalf("%v gave %v, at %s", click, err, s.Link)
		}
	}
	server.Restart()
	undisturbed := open(t, newPlayer(t, redistest.Embedded(t)), place)
	for _, click := range clicks {
		testkit.Must(t, s.Do(ctx, click))
		testkit.Must(t, undisturbed.Do(ctx, click))
	}
	wantSameFrames(t, s.Replay.Run.Frames, undisturbed.Replay.Run.Frames)
}
