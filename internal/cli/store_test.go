package cli_test

import (
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestARedisThatCouldLoseWorkIsRefusedWithAllThatMustChange(t *testing.T) {
	wantAll(t, refuse(t, "serve", "--addr", "127.0.0.1:0", "--class-store", redistest.Start(t).Addr),
		"Set appendonly yes", "Set appendfsync always", "--accept-data-loss")
}

func TestTheRedisOfDockerComposeIsFitToKeepClasses(t *testing.T) {
	var compose struct {
		Services map[string]struct{ Command []string }
	}
	testkit.Must(t, yaml.Unmarshal([]byte(contentOf(t, testkit.Path("docker-compose.yml"))), &compose))
	store, err := classlog.InRedis(redistest.Start(t, compose.Services["redis"].Command[1:]...).Addr)
	testkit.Must(t, err)
	defer store.Close()
	if risks := store.Risks(t.Context()); risks != nil {
		t.Error(risks)
	}
}
