// This command makes the lock in lock.go on the Redis at the address that it is given. The
// evaluator, on the engine's Redis, must print the same.
package main

import (
	"context"
	"os"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

func main() {
	New(context.Background(), stages.Env{Redis: redis.NewClient(&redis.Options{Addr: os.Args[1], Protocol: 2})})
}
