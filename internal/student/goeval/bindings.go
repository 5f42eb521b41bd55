package goeval

import (
	"bytes"
	"context"
	"crypto/sha1" //nolint:gosec // Redis names a script by it
	"encoding/base64"
	"encoding/hex"
	"errors"
	"math"
	"net"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

const (
	redisPath  = "github.com/redis/go-redis/v9"
	stagesPath = "github.com/locklab-dev/locklab/lock/stages"
	uuidPath   = "github.com/google/uuid"
	// labPath is the package that an adapter may import.
	labPath = "locklab/lab"
	// hostPath is the library's own package, which a student cannot import.
	hostPath = "locklab/host"
)

// realFunctions are called as they are, by import path and name. Their declarations
// are generated from their types. Each must take about linear time and memory, or
// else take the thread first and count what it is about to use.
var realFunctions = map[string]map[string]any{
	"strings": {
		"Compare": strings.Compare, "Contains": strings.Contains, "ContainsAny": strings.ContainsAny,
		"ContainsRune": strings.ContainsRune, "Count": strings.Count, "Cut": strings.Cut,
		"CutPrefix": strings.CutPrefix, "CutSuffix": strings.CutSuffix, "EqualFold": strings.EqualFold,
		"Fields": strings.Fields, "HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix,
		"Index": strings.Index, "IndexAny": strings.IndexAny, "IndexByte": strings.IndexByte,
		"IndexRune": strings.IndexRune, "LastIndex": strings.LastIndex, "LastIndexByte": strings.LastIndexByte,
		"Split": strings.Split, "SplitN": strings.SplitN, "ToLower": strings.ToLower, "ToUpper": strings.ToUpper,
		"Trim": strings.Trim, "TrimLeft": strings.TrimLeft, "TrimPrefix": strings.TrimPrefix,
		"TrimRight": strings.TrimRight, "TrimSpace": strings.TrimSpace, "TrimSuffix": strings.TrimSuffix,
		"Join": func(t *thread, parts []string, separator string) string {
			t.checkText((len(parts) - 1) * len(separator))
			return strings.Join(parts, separator)
		},
		"Repeat": func(t *thread, s string, count int) string {
			t.checkText(len(s) * min(max(count, 0), maxString+1))
			return strings.Repeat(s, count)
		},
		"Replace": func(t *thread, s, old, with string, most int) string {
			if count := strings.Count(s, old); most < 0 || most > count {
				most = count
			}
			t.checkText(most * len(with))
			return strings.Replace(s, old, with, most)
		},
	},
	"strconv": {
		"Atoi": strconv.Atoi, "Itoa": strconv.Itoa, "FormatBool": strconv.FormatBool,
		"FormatInt": strconv.FormatInt, "FormatUint": strconv.FormatUint,
		"ParseBool": strconv.ParseBool, "ParseFloat": strconv.ParseFloat, "ParseInt": strconv.ParseInt,
		"ParseUint": strconv.ParseUint, "Quote": strconv.Quote, "Unquote": strconv.Unquote,
		"FormatFloat": func(t *thread, f float64, format byte, precision, bits int) string {
			t.checkText(precision)
			return strconv.FormatFloat(f, format, precision, bits)
		},
		"errSyntax": func() error { return strconv.ErrSyntax },
		"errRange":  func() error { return strconv.ErrRange },
	},
	"math": {
		"Abs": math.Abs, "Ceil": math.Ceil, "Exp": math.Exp, "Floor": math.Floor, "Inf": math.Inf,
		"IsInf": math.IsInf, "IsNaN": math.IsNaN, "Log": math.Log, "Log2": math.Log2, "Max": math.Max,
		"Min": math.Min, "NaN": math.NaN, "Pow": math.Pow, "Round": math.Round,
		"Sqrt": math.Sqrt, "Trunc": math.Trunc,
	},
	"time": {
		"ParseDuration": time.ParseDuration, "roundUp": roundUp,
		// In UTC, so that a run does not depend on the server's zone.
		"Unix":      func(seconds, nanoseconds int64) time.Time { return time.Unix(seconds, nanoseconds).UTC() },
		"UnixMilli": func(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() },
		"UnixMicro": func(microseconds int64) time.Time { return time.UnixMicro(microseconds).UTC() },
	},
	"os": {
		"Getpid": processID, "Hostname": hostname,
		"errDeadlineExceeded": func() error { return os.ErrDeadlineExceeded },
	},
	"runtime": {"goroutine": func(t *thread) int { return t.id + 1 }},
	"bytes": {
		"Equal": bytes.Equal, "Fields": bytes.Fields, "HasPrefix": bytes.HasPrefix, "IndexByte": bytes.IndexByte,
		"TrimPrefix": bytes.TrimPrefix, "TrimSpace": bytes.TrimSpace,
	},
	"encoding/hex": {"EncodeToString": hex.EncodeToString},
	"encoding/base64": {
		"encode": func(bytes []byte, forURL, padded bool) string {
			encoding := base64.StdEncoding
			if forURL {
				encoding = base64.URLEncoding
			}
			if !padded {
				encoding = encoding.WithPadding(base64.NoPadding)
			}
			return encoding.EncodeToString(bytes)
		},
	},
	"context": {
		"until":            until,
		"canceled":         func() error { return context.Canceled },
		"deadlineExceeded": func() error { return context.DeadlineExceeded },
	},
	stagesPath: {"errNotHeld": func() error { return stages.ErrNotHeld }},
	redisPath: {
		"execute": execute, "status": status, "until": until,
		"hasErrorPrefix": func(text, prefix string) bool { return strings.HasPrefix(strings.TrimPrefix(text, "ERR "), prefix) },
		"hashScript": func(script string) string {
			sum := sha1.Sum([]byte(script)) //nolint:gosec // see the import
			return hex.EncodeToString(sum[:])
		},
		"statusReply": func(text string) *redis.StatusCmd { return redis.NewStatusResult(text, nil) },
		"stringReply": func(text string) *redis.StringCmd { return redis.NewStringResult(text, nil) },
		"boolsReply":  func(list []bool) *redis.BoolSliceCmd { return redis.NewBoolSliceResult(list, nil) },
		"noScript":    func() *redis.Cmd { return redis.NewCmdResult(nil, redis.ErrNoScript) },
		"errClosed":   func() error { return redis.ErrClosed },
		"errTimeout":  func() error { return &net.OpError{Op: "read", Net: "tcp", Err: os.ErrDeadlineExceeded} },
	},
}

// realMethods names the methods that are called as they are. Each of go-redis's
// types here is a reply, and is declared as a struct that holds only the real one.
var realMethods = map[reflect.Type]string{
	reflect.TypeFor[time.Duration](): "Abs Hours Microseconds Milliseconds Minutes Nanoseconds Round Seconds String Truncate",
	reflect.TypeFor[time.Time](): `Add After Before Compare Equal Format IsZero Nanosecond Round Second String Sub Truncate UTC
		Unix UnixMicro UnixMilli UnixNano`,

	reflect.TypeFor[*redis.Cmd]():                everyReply + " Bool Float64 Int Int64 Int64Slice Slice StringSlice Text Uint64",
	reflect.TypeFor[*redis.StringCmd]():          everyReply + " Bool Bytes Float64 Int Int64 Uint64",
	reflect.TypeFor[*redis.IntCmd]():             everyReply + " Uint64",
	reflect.TypeFor[*redis.BoolCmd]():            everyReply,
	reflect.TypeFor[*redis.BoolSliceCmd]():       everyReply,
	reflect.TypeFor[*redis.RawCmd]():             everyReply,
	reflect.TypeFor[*redis.FloatCmd]():           everyReply,
	reflect.TypeFor[*redis.StatusCmd]():          everyReply,
	reflect.TypeFor[*redis.DurationCmd]():        everyReply,
	reflect.TypeFor[*redis.SliceCmd]():           everyReply,
	reflect.TypeFor[*redis.StringSliceCmd]():     everyReply,
	reflect.TypeFor[*redis.ZSliceCmd]():          everyReply,
	reflect.TypeFor[*redis.MapStringStringCmd](): everyReply,
}

const everyReply = "Err Name Result String Val"

// commands are the methods of go-redis's Cmdable that send what keyspace runs.
const commands = `Eval Publish Get GetDel GetEx GetSet Set SetArgs SetEx SetNX SetXX MGet MSet MSetNX Append StrLen
	Incr IncrBy Decr DecrBy Del Unlink Exists Type Expire ExpireGT ExpireLT ExpireNX ExpireXX PExpire Persist TTL PTTL
	HSet HSetNX HMSet HGet HMGet HGetAll HDel HExists HIncrBy HKeys HVals HLen
	LPush RPush LPushX RPushX LInsert LInsertBefore LInsertAfter LPop RPop LPopCount RPopCount LLen LIndex LRange LPos LSet LRem LTrim
	ZAdd ZAddNX ZAddXX ZAddGT ZAddLT ZAddArgs ZIncrBy ZScore ZRank ZRevRank ZCard ZCount ZPopMin ZPopMax
	ZRange ZRangeWithScores ZRangeArgs ZRangeArgsWithScores ZRangeByScore ZRangeByScoreWithScores
	ZRevRange ZRevRangeWithScores ZRevRangeByScore ZRevRangeByScoreWithScores ZRem ZRemRangeByScore ZRemRangeByRank`

// senders are the library's types that have the commands, each with the real type whose methods it calls.
var senders = []struct {
	name     string
	real     reflect.Type
	commands string
}{
	{"Client", reflect.TypeFor[*redis.Client](), commands + " Do DoRaw"},
	{"Tx", reflect.TypeFor[*redis.Client](), commands},
	{"pipeline", pipelineType, commands + " Do"},
}

// optionTypes are the structs that commands take. They are copied a field at a time.
var optionTypes = []reflect.Type{
	reflect.TypeFor[redis.SetArgs](), reflect.TypeFor[redis.LPosArgs](), reflect.TypeFor[redis.Z](),
	reflect.TypeFor[redis.ZAddArgs](), reflect.TypeFor[redis.ZRangeArgs](), reflect.TypeFor[redis.ZRangeBy](),
}

// intrinsics are the bodies of the functions that _library declares without one.
var intrinsics = map[string]native{
	hostPath + ".Await":      await,
	hostPath + ".StartTimer": startTimer,
	hostPath + ".StopTimer":  stopTimer,
	hostPath + ".Draw":       draw,
	hostPath + ".running":    func(t *thread, _, results []cell) { results[0] = cell{ref: t} },
	hostPath + ".Fatal":      func(t *thread, args, _ []cell) { t.fatal(args[0].text()) },
	hostPath + ".Refuse":     func(t *thread, args, _ []cell) { t.stop(reason(args[0].text()), args[1].text()) },
	hostPath + ".SameType": func(_ *thread, args, results []cell) {
		results[0] = boolCell(args[0].box().typ == args[1].box().typ)
	},
	hostPath + ".Assign": assignTarget,
	hostPath + ".Comparable": func(_ *thread, args, results []cell) {
		results[0] = boolCell(args[0].ref == nil || args[0].box().typ.comparable)
	},
	hostPath + ".Print": func(t *thread, args, _ []cell) { t.output.write(args[0].text()) },
	hostPath + ".unwrap": func(t *thread, args, results []cell) {
		results[0] = t.importError(errors.Unwrap(args[0].ref.(error)))
	},

	"time.Now":           timeNow,
	"time.Sleep":         timeSleep,
	"time.newAlarm":      newAlarm,
	"time.setAlarm":      setAlarm,
	"time.stopAlarm":     stopAlarm,
	"context.deadlineIn": deadlineIn,
	"context.timeOf":     timeOfDeadline,

	labPath + ".begin":    beginCall,
	labPath + ".finish":   finishCall,
	labPath + ".Pause":    pauseCall,
	labPath + ".UseStock": useStock,

	redisPath + ".firstNode":  func(t *thread, _, results []cell) { results[0] = t.newHandle(t.nodes[0]) },
	redisPath + ".connect":    connect,
	redisPath + ".disconnect": disconnect,
	redisPath + ".subscribe":  subscribe,
	redisPath + ".receive":    receive,

	"fmt.Sprint": func(t *thread, args, results []cell) {
		results[0] = t.newString(t.sprint(args[0].slice().cells(1), false))
	},
	"fmt.Sprintln": func(t *thread, args, results []cell) {
		results[0] = t.newString(t.sprint(args[0].slice().cells(1), true))
	},
	"fmt.sprintf": func(t *thread, args, results []cell) {
		p := printer{thread: t, wraps: args[2].n != 0}
		p.printf(args[0].text(), args[1].slice().cells(1))
		results[0], results[1] = t.newString(p.String()), sliceOf(t, p.wrapped, func(c cell) cell { return c })
	},

	stagesPath + ".now":     clockNow,
	stagesPath + ".sleep":   clockSleep,
	stagesPath + ".jitter":  clockJitter,
	stagesPath + ".timerID": func(t *thread, _, results []cell) { results[0] = stringCell(t.name) },
}

// assignTarget is the step of errors.As that needs to know types as it runs.
func assignTarget(t *thread, args, results []cell) {
	target := args[0].box()
	switch {
	case target == nil:
		t.throwString("errors: target cannot be nil")
	case target.typ.kind != reflect.Pointer || target.cells[0].ref == nil:
		t.throwString("errors: target must be a non-nil pointer")
	case target.typ.elem.kind != reflect.Interface && target.typ.elem.methods["Error"].signature != t.program.known.textMethod:
		t.throwString("errors: *target must be interface or implement error")
	}
	value, fits := assert(args[1], target.typ.elem)
	if results[0] = boolCell(fits); fits {
		t.spend(copy(target.cells[0].pointee(len(value)), value) / 4)
	}
}
