package source

import (
	"path"
	"slices"
)

// The names of an adapter, which is the file that Lock Lab adds to a lock of another shape in order to call it.
// One for an entry calls a whole sale. Links carry these names, so they never change.
const (
	GoAdapter   = "locklab_adapter.go"
	GoEntry     = "locklab_entry.go"
	JavaAdapter = "LockLabAdapter.java"
	JavaEntry   = "LockLabEntry.java"
)

// IsAdapter reports whether the file at a path is an adapter, and so not the person's work.
func IsAdapter(file string) bool {
	return slices.Contains([]string{GoAdapter, GoEntry, JavaAdapter, JavaEntry}, path.Base(file))
}

// Adapted reports whether the source has an adapter.
func (s Source) Adapted() bool {
	return slices.ContainsFunc(s.files, func(f File) bool { return IsAdapter(f.Name) })
}

// IsWholeSale reports whether the source sells from the stock itself.
func (s Source) IsWholeSale() bool {
	return slices.ContainsFunc(s.files, func(f File) bool { return f.Name == GoEntry || f.Name == JavaEntry })
}
