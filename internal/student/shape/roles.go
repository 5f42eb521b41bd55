package shape

import (
	"regexp"
	"strings"
	"unicode"
)

// Words splits a name such as tryLockByID or TRY_LOCK into lower-case words, with a space between them.
func Words(name string) string {
	var words strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(letter))
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(words.String(), "_", " ")), " ")
}

// Each list has the likeliest names first.
var (
	takeNames = patterns(
		`^(lock|acquire|obtain)( lock)?$`,
		`^try (lock|acquire|obtain)( lock)?$`,
		`^(get|add|set|take|do|with|grab|request) lock$`,
		`\b(lock|trylock|acquire|obtain|locked)\b`,
		`^(try|do|run|execute|set nx|setnx|synchronized?)\b`,
	)
	releaseNames = patterns(
		`^(unlock|un lock|release)( lock)?$`,
		`^(try |safe |do )?(unlock|un lock|release|free|del|delete|remove)( lock)?$`,
		`\b(unlock|un lock|release|free)\b|\b(del|delete|remove)\b.*\block\b`,
		`^(close|done)$`,
	)
	// neither matches what only looks at a lock, renews it, or is its shared side.
	neither = regexp.MustCompile(`^(is|has|new|check|test|force|must new)\b|\b(renew|refresh|extend|expire lock|read|r|all|multi|batch|info|status|stats)\b`)
)

func patterns(texts ...string) (all []*regexp.Regexp) {
	for _, text := range texts {
		all = append(all, regexp.MustCompile(text))
	}
	return all
}

// TakeRank says how likely a function of that name is to take a lock. Lower is likelier.
func TakeRank(name string) (rank int, ok bool) {
	if _, releases := ReleaseRank(name); releases {
		return 0, false
	}
	return rankAmong(takeNames, name)
}

// ReleaseRank says how likely a function of that name is to release a lock. Lower is likelier.
func ReleaseRank(name string) (rank int, ok bool) { return rankAmong(releaseNames, name) }

func rankAmong(names []*regexp.Regexp, name string) (int, bool) {
	words := Words(name)
	for rank, pattern := range names {
		if pattern.MatchString(words) && !neither.MatchString(words) {
			return rank, true
		}
	}
	return 0, false
}

// Role is what a parameter or a field is for.
type Role string

// The roles. Unknown is for a name that says nothing.
const (
	Unknown  Role = ""
	Key      Role = "key"
	Prefix   Role = "prefix"
	ID       Role = "id"       // of the holder
	Lease    Role = "lease"    // the TTL
	Timeout  Role = "timeout"  // the lease if nothing else is, and otherwise the wait
	Wait     Role = "wait"     // for the lock
	Pause    Role = "pause"    // between two tries
	Renewal  Role = "renewal"  // the time between two, or whether there are any
	Attempts Role = "attempts" // how many tries
)

type naming struct {
	role  Role
	words *regexp.Regexp
}

var (
	textRoles = []naming{
		{Prefix, regexp.MustCompile(`prefix|namespace`)},
		{ID, regexp.MustCompile(`token|value|\bval\b|^v$|owner|holder|uuid|identifier|identity|secret|random|nonce|(request|req|client|instance|node|worker|thread|unique|process|trace) id`)},
		{Key, regexp.MustCompile(`key|name|resource|^k$|^lock$`)},
	}
	numberRoles = []naming{
		{Renewal, regexp.MustCompile(`renew|refresh|watch ?dog|heartbeat|extend|keep ?alive`)},
		{Attempts, regexp.MustCompile(`retries|tries|attempts?$|\b(count|cnt|times|num)\b|max retry$|^max$|^retry$`)},
		{Pause, regexp.MustCompile(`interval|delay|sleep|backoff|back off|retry|poll`)},
		{Wait, regexp.MustCompile(`wait|acquire|block|\btry\b`)},
		{Lease, regexp.MustCompile(`ttl|expir|\bexp?\b|lease|duration|\bhold|lock time$|^(sec|second|seconds|d|dur)$`)},
		{Timeout, regexp.MustCompile(`time ?out|^t$|^time$`)},
	}
	millis  = regexp.MustCompile(`milli|\bmill|\bms\b|msec|\bpx\b`)
	seconds = regexp.MustCompile(`\bsec|\bs$|\bex\b`)
)

// TextRole goes by the name of a string.
func TextRole(name string) Role { return roleAmong(textRoles, name) }

// NumberRole goes by the name of a number, a duration or a switch.
func NumberRole(name string) Role { return roleAmong(numberRoles, name) }

func roleAmong(roles []naming, name string) Role {
	for _, each := range roles {
		if each.words.MatchString(Words(name)) {
			return each.role
		}
	}
	return Unknown
}

// InMillis reports whether a plain number is in milliseconds or in seconds, if its name says.
func InMillis(name string) (inMillis, known bool) {
	words := Words(name)
	return millis.MatchString(words), millis.MatchString(words) || seconds.MatchString(words)
}

var reentry = regexp.MustCompile(`(?i)re-?entr|重入|hincrby`)

// SpeaksOfReentry reports whether code sets out to be reentrant. Only then does a nested call use the outer
// one's object and id: many a lock says yes to its own id so that a command can be resent, and counts no holds.
func SpeaksOfReentry(code string) bool { return reentry.MatchString(code) }

// Picks reports whether a wish names a function. owner is its type, if it has one.
func Picks(wish, owner, name string) bool {
	return strings.EqualFold(wish, name) || strings.EqualFold(wish, owner+"."+name)
}
