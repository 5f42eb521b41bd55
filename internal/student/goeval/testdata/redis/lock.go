package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

type idle struct{}

func (idle) Lock(ctx context.Context) (context.Context, error) { return ctx, nil }
func (idle) Unlock(context.Context) error                      { return nil }

func New(ctx context.Context, env stages.Env) stages.Lock {
	collections(ctx, env.Redis)
	pipelines(ctx, env.Redis)
	transactions(ctx, env.Redis)
	messages(ctx, env.Redis)
	return idle{}
}

func collections(ctx context.Context, r redis.Cmdable) {
	fmt.Println(r.RPush(ctx, "lock:l", []string{"a", "b"}), r.LPush(ctx, "lock:l", 1, true), r.LRange(ctx, "lock:l", 0, -1))
	fmt.Println(r.LPos(ctx, "lock:l", "b", redis.LPosArgs{Rank: 1}), r.LRem(ctx, "lock:l", 0, 1), r.LPop(ctx, "lock:l"), r.LIndex(ctx, "lock:l", 5))
	fmt.Println(r.ZAdd(ctx, "lock:z", redis.Z{Score: 1.5, Member: "a"}, redis.Z{Score: 1, Member: 7}), r.ZScore(ctx, "lock:z", "a"))
	fmt.Println(r.ZAddArgs(ctx, "lock:z", redis.ZAddArgs{NX: true, Members: []redis.Z{{Score: 3, Member: "c"}}}), r.ZRank(ctx, "lock:z", "x"))
	fmt.Println(r.ZRangeByScore(ctx, "lock:z", &redis.ZRangeBy{Min: "(1", Max: "+inf", Count: 1}))
	fmt.Printf("%+v %v\n", r.ZRangeWithScores(ctx, "lock:z", 0, -1).Val(), r.ZPopMin(ctx, "lock:z").Val()[0].Member.(string))
	fmt.Println(r.SetArgs(ctx, "lock:s", 1, redis.SetArgs{Mode: "NX", TTL: time.Minute}), redis.HasErrorPrefix(r.Incr(ctx, "lock:l").Err(), "WRONGTYPE"))
}

func pipelines(ctx context.Context, r redis.UniversalClient) {
	pipe := r.Pipeline()
	count := pipe.Incr(ctx, "lock:n")
	pipe.Get(ctx, "lock:none")
	fmt.Println(count.Val(), pipe.Len(), r.Exists(ctx, "lock:n").Val())
	cmds, err := pipe.Exec(ctx)
	fmt.Println(cmds, err == redis.Nil, count.Val(), cmds[0].(*redis.IntCmd) == count, cmds[1].Name(), pipe.Len())
	pipe.Del(ctx, "lock:n")
	pipe.Discard()
	fmt.Println(pipe.Exec(ctx))
	fmt.Println(r.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
		pipe.Incr(ctx, "lock:l")
		pipe.Do(ctx, "incrby", "lock:n", 2)
		return nil
	}))
	dead, cancel := context.WithCancel(ctx)
	cancel()
	pipe.Incr(dead, "lock:n")
	fmt.Println(pipe.Exec(ctx))
	pipe.Incr(ctx, "lock:n")
	_, err = pipe.Exec(dead)
	fmt.Println(errors.Is(err, context.Canceled), r.Get(ctx, "lock:n"))
}

func transactions(ctx context.Context, r *redis.Client) {
	var kept *redis.Tx
	for _, way := range []string{"alone", "disturbed", "unwatched", "through the client"} {
		err := r.Watch(ctx, func(tx *redis.Tx) error {
			var sender redis.Cmdable = tx
			if kept = tx; way != "alone" {
				r.Incr(ctx, "lock:n")
			}
			switch way {
			case "unwatched":
				tx.Unwatch(ctx)
			case "through the client":
				sender = r
			}
			n, _ := tx.Get(ctx, "lock:n").Int()
			_, err := sender.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Set(ctx, "lock:n", n*2, 0).Err() })
			return err
		}, "lock:n")
		fmt.Println(way, err, errors.Is(err, redis.TxFailedErr), r.Get(ctx, "lock:n").Val())
	}
	fmt.Println(kept.Get(ctx, "lock:n").Err() == redis.ErrClosed)
}

func messages(ctx context.Context, r *redis.Client) {
	sub := r.Subscribe(ctx, "lock:a", "lock:b")
	fmt.Println(sub.Receive(ctx))
	fmt.Println(r.Publish(ctx, "lock:b", 1), r.Publish(ctx, "lock:c", 2))
	fmt.Println(sub.ReceiveMessage(ctx))
	_, err := sub.ReceiveTimeout(ctx, 20*time.Millisecond)
	timeout, isNet := err.(net.Error)
	fmt.Println(isNet && timeout.Timeout(), errors.Is(err, os.ErrDeadlineExceeded), os.IsTimeout(err), errors.Is(err, context.DeadlineExceeded))
	fmt.Println(sub.Unsubscribe(ctx, "lock:b"))
	received, _ := sub.Receive(ctx)
	fmt.Println(*received.(*redis.Subscription), r.Publish(ctx, "lock:b", 3))
	fmt.Println(r.Publish(ctx, "lock:a", "never read").Val())
	fmt.Println(sub.Close(), sub.Close())

	sub = r.Subscribe(ctx, "lock:b")
	fmt.Println(sub.Receive(ctx))
	incoming := sub.Channel()
	fmt.Println(r.Publish(ctx, "lock:b", "free").Val(), (<-incoming).Payload, incoming == sub.Channel(), cap(incoming))
	sub.Close()
	fmt.Println(<-incoming == nil)
	fmt.Println(sub.ReceiveMessage(ctx))

	sub = r.Subscribe(ctx, "lock:a")
	defer sub.Close()
	brief, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	_, err = sub.ReceiveMessage(brief)
	fmt.Println(errors.Is(err, os.ErrDeadlineExceeded))
}
