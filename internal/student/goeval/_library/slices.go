package slices

import (
	"cmp"
	"iter"
)

func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for i, e := range s {
		if f(e) {
			return i
		}
	}
	return -1
}

func Index[S ~[]E, E comparable](s S, v E) int {
	return IndexFunc(s, func(e E) bool { return e == v })
}

func Contains[S ~[]E, E comparable](s S, v E) bool         { return Index(s, v) >= 0 }
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool { return IndexFunc(s, f) >= 0 }
func Clone[S ~[]E, E any](s S) S                           { return append(s[:0:0], s...) }

func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	same := len(s1) == len(s2)
	for i := 0; same && i < len(s1); i++ {
		same = s1[i] == s2[i]
	}
	return same
}

func Delete[S ~[]E, E any](s S, i, j int) S {
	_ = s[i:j:len(s)] // which panics unless the range is within s
	kept := append(s[:i], s[j:]...)
	clear(s[len(kept):])
	return kept
}

func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := s[:0]
	for _, e := range s {
		if !del(e) {
			kept = append(kept, e)
		}
	}
	clear(s[len(kept):])
	return kept
}

func Reverse[S ~[]E, E any](s S) {
	for i := range len(s) / 2 {
		s[i], s[len(s)-1-i] = s[len(s)-1-i], s[i]
	}
}

// SortFunc sorts by insertion, as a lock has little to sort.
func SortFunc[S ~[]E, E any](x S, cmp func(a, b E) int) {
	for i := range x {
		for ; i > 0 && cmp(x[i], x[i-1]) < 0; i-- {
			x[i], x[i-1] = x[i-1], x[i]
		}
	}
}

func Sort[S ~[]E, E cmp.Ordered](x S) { SortFunc(x, cmp.Compare[E]) }

func Collect[E any](seq iter.Seq[E]) (all []E) {
	for e := range seq {
		all = append(all, e)
	}
	return all
}

func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	all := Collect(seq)
	Sort(all)
	return all
}
