package embedded

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const notAFloat = "ERR value is not a valid float"

// correctSortedSet is correct for the sorted-set commands. Besides reading numbers
// loosely, miniredis stores NaN, and writes the score 1700000000000 as 1.7e+12.
func (c call) correctSortedSet() (answered bool) {
	switch name, count := c.command[0], len(c.command); {
	case name == "ZADD" && count >= 4:
		return c.addMembers(c.command[2:])
	case name == "ZINCRBY" && count == 4:
		return c.addMembers([]string{"INCR", c.command[2], c.command[3]})
	case name == "ZSCORE":
		return c.reply(rewriteScore(c.askUncorrected(c.command...)))
	case (name == "ZRANK" || name == "ZREVRANK") && count > 3:
		return c.refuseArity() // WITHSCORE came with Redis 7.2
	case (name == "ZPOPMIN" || name == "ZPOPMAX") && count >= 2:
		return c.popMembers()
	case name == "ZREMRANGEBYRANK" && count == 4:
		return c.refuseUnlessIntegers(c.command[2:]...)
	case (name == "ZCOUNT" || name == "ZREMRANGEBYSCORE") && count == 4:
		bounds, ok := scoreBounds(c.command[2:])
		return !ok && c.refuse(notABound) || c.replaceWith(slices.Concat(c.command[:2], bounds)...)
	case slices.Contains([]string{"ZRANGE", "ZREVRANGE", "ZRANGEBYSCORE", "ZREVRANGEBYSCORE"}, name) && count >= 4:
		return c.rangeOfMembers()
	}
	return false
}

// addOptions are ZADD's.
type addOptions struct{ nx, xx, gt, lt, ch, incr bool }

func parseAdd(words []string) (o addOptions, members []keyspace.Member, mistake string) {
	flags := map[string]*bool{"NX": &o.nx, "XX": &o.xx, "GT": &o.gt, "LT": &o.lt, "CH": &o.ch, "INCR": &o.incr}
	for ; len(words) > 0 && flags[strings.ToUpper(words[0])] != nil; words = words[1:] {
		*flags[strings.ToUpper(words[0])] = true
	}
	switch {
	case len(words) == 0 || len(words)%2 != 0:
		return o, nil, syntaxError
	case o.nx && o.xx:
		return o, nil, "ERR XX and NX options at the same time are not compatible"
	case o.nx && (o.gt || o.lt) || o.gt && o.lt:
		return o, nil, "ERR GT, LT, and/or NX options at the same time are not compatible"
	case o.incr && len(words) > 2:
		return o, nil, "ERR INCR option supports a single increment-element pair"
	}
	for pair := range slices.Chunk(words, 2) {
		n, ok := score(pair[0])
		if !ok {
			return o, nil, notAFloat
		}
		members = append(members, keyspace.Member{Name: pair[1], Score: n})
	}
	return o, members, ""
}

// addMembers does all of ZADD, and leaves miniredis only to store each score.
func (c call) addMembers(words []string) (answered bool) {
	o, members, mistake := parseAdd(words)
	if mistake != "" {
		return c.refuse(mistake)
	}
	counted, last := 0, keyspace.NilReply
	for _, member := range members {
		found := c.askUncorrected("ZSCORE", c.command[1], member.Name)
		text, exists := found.Text()
		old, _ := score(text)
		if o.incr {
			member.Score += old
		}
		switch {
		case found.IsError():
			return c.reply(found)
		case exists && o.nx, !exists && o.xx:
			continue
		case math.IsNaN(member.Score):
			return c.refuse("ERR resulting score is not a number (NaN)")
		case exists && (o.gt && member.Score <= old || o.lt && member.Score >= old):
			continue
		case !exists || o.ch && member.Score != old:
			counted++
		}
		c.askUncorrected("ZADD", c.command[1], member.ScoreText(), member.Name)
		last = keyspace.BulkReply(member.ScoreText())
	}
	if o.incr {
		return c.reply(last)
	}
	return c.reply(keyspace.IntegerReply(counted))
}

func (c call) popMembers() (answered bool) {
	switch count := c.command[2:]; {
	case len(count) > 1:
		return c.refuse(syntaxError)
	case len(count) == 1 && !isCount(count[0]):
		return c.refuse(notACount)
	case len(count) == 1 && count[0] == "0": // miniredis would pop them all
		return c.replaceWith("ZRANGE", c.command[1], "1", "0")
	}
	return c.reply(rewriteScores(c.askUncorrected(c.command...)))
}

// rangeOptions are those of ZRANGE and its older forms.
type rangeOptions struct {
	byScore, byName, reversed, withScores bool
	limit                                 []string // LIMIT offset count
}

func parseRange(command []string) (o rangeOptions, mistake string) {
	name := command[0]
	o.byScore, o.reversed = strings.HasSuffix(name, "BYSCORE"), strings.HasPrefix(name, "ZREV")
	for rest := command[4:]; len(rest) > 0; rest = rest[1:] {
		switch option := strings.ToUpper(rest[0]); {
		case option == "WITHSCORES":
			o.withScores = true
		case option == "LIMIT" && len(rest) > 2:
			_, offsetOK := integer(rest[1])
			if _, countOK := integer(rest[2]); !offsetOK || !countOK {
				return o, notAnInteger
			}
			o.limit, rest = rest[:3], rest[2:]
		case name == "ZRANGE" && option == "REV" && !o.reversed:
			o.reversed = true
		case name == "ZRANGE" && (option == "BYSCORE" || option == "BYLEX") && !o.byScore && !o.byName:
			o.byScore, o.byName = option == "BYSCORE", option == "BYLEX"
		default:
			return o, syntaxError
		}
	}
	if o.limit != nil && o.limit[2] != "-1" && !o.byScore && !o.byName {
		return o, "ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX"
	}
	return o, ""
}

func (c call) rangeOfMembers() (answered bool) {
	o, mistake := parseRange(c.command)
	bounds, areScores := scoreBounds(c.command[2:4])
	command := []string{"ZRANGE", c.command[1]}
	switch {
	case mistake != "":
		return c.refuse(mistake)
	case o.byName:
		return false
	case o.byScore && !areScores:
		return c.refuse(notABound)
	case o.byScore:
		command = slices.Concat(command, bounds, []string{"BYSCORE"}, o.limit)
	case c.refuseUnlessIntegers(c.command[2:4]...):
		return true
	default:
		command = append(command, c.command[2:4]...)
	}
	if o.reversed {
		command = append(command, "REV")
	}
	if o.withScores {
		return c.reply(rewriteScores(c.askUncorrected(append(command, "WITHSCORES")...)))
	}
	return c.reply(c.askUncorrected(command...))
}

const notABound = "ERR min or max is not a float"

// scoreBounds checks a range's ends. Unlike a score, one may begin with spaces, or be empty for 0.
func scoreBounds(words []string) (bounds []string, ok bool) {
	for _, word := range words {
		word, _, _ = strings.Cut(word, "\x00") // Redis reads it as a C string
		number := strings.TrimPrefix(word, "(")
		open := word[:len(word)-len(number)]
		number = strings.TrimLeft(cmp.Or(number, "0"), " ")
		if _, ok := score(number); !ok {
			return nil, false
		}
		bounds = append(bounds, open+number)
	}
	return bounds, true
}

// score parses a number as Redis does, so it refuses NaN and Go's "1_0".
func score(text string) (n float64, ok bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && !math.IsNaN(n) && !strings.Contains(text, "_")
}

func rewriteScore(reply keyspace.Reply) keyspace.Reply {
	text, found := reply.Text()
	if !found {
		return reply
	}
	n, _ := score(text)
	return keyspace.BulkReply(keyspace.Member{Score: n}.ScoreText())
}

// rewriteScores is for a reply in which each member is followed by its score.
func rewriteScores(reply keyspace.Reply) keyspace.Reply {
	items, ok := reply.Items()
	if !ok {
		return reply
	}
	for i := 1; i < len(items); i += 2 {
		items[i] = rewriteScore(items[i])
	}
	return keyspace.ArrayReply(items...)
}
