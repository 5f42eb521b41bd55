package console

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// Limits on what the console may put into a run.
const (
	MaxLineBytes = 1000 // as typed, and as Line writes it
	MaxKeyBytes  = 32
	// MaxValueBytes is for every other word but a script, fields too. With a longer
	// one in a hash, Redis would no longer keep the fields in the order they were written.
	MaxValueBytes = 64
	MaxKeys       = 10 // in the whole run, the lock and the stock among them
	MaxFields     = 8  // in one hash, and as many in a list or a sorted set
)

// CheckGrowth returns the limit that a command passed by turning before into
// after. The services may pass these limits themselves, so a command is refused
// only if it makes things larger.
func CheckGrowth(before, after keyspace.Keys) error {
	if len(after) > max(len(before), MaxKeys) {
		return &LimitError{KeyCount, MaxKeys}
	}
	for _, key := range after {
		// Only a script can write a name or a value that is longer than what was typed.
		switch old, existed := before.Get(key.Name); {
		case key.Len() > max(old.Len(), MaxFields):
			return &LimitError{FieldCount, MaxFields}
		case !existed && len(key.Name) > MaxKeyBytes:
			return &LimitError{KeyLength, MaxKeyBytes}
		case longestValue(key) > max(longestValue(old), MaxValueBytes):
			return &LimitError{ValueLength, MaxValueBytes}
		}
	}
	return nil
}

func longestValue(key keyspace.Key) int {
	longest := len(key.Value)
	for _, field := range key.Fields {
		longest = max(longest, len(field.Name), len(field.Value))
	}
	for _, item := range key.Items {
		longest = max(longest, len(item))
	}
	for _, member := range key.Members {
		longest = max(longest, len(member.Name))
	}
	return longest
}

func checkSizes(c keyspace.Command, command []string) error {
	names, err := keyspace.KeyNames(command)
	values := command
	if c.Script {
		values = command[min(2, len(command)):]
	}
	switch {
	case err != nil:
		return ErrReserved
	case anyLonger(names, MaxKeyBytes):
		return &LimitError{KeyLength, MaxKeyBytes}
	case anyLonger(values, MaxValueBytes):
		return &LimitError{ValueLength, MaxValueBytes}
	case len(Line(command)) > MaxLineBytes:
		return &LimitError{LineLength, MaxLineBytes}
	}
	return nil
}

func anyLonger(texts []string, limit int) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return len(text) > limit })
}
