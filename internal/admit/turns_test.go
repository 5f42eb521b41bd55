package admit

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestChecksTakeTurnsAndASlowOneHoldsNobodyForLong(t *testing.T) {
	for lasts, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Minute: turnLength} {
		synctest.Test(t, func(t *testing.T) {
			q, began := New(Default), time.Now()
			for range Cores {
				go func() { _ = q.Check(t.Context(), func() error { time.Sleep(lasts); return nil }) }()
			}
			synctest.Wait()
			testkit.Must(t, q.Check(t.Context(), func() error { return nil }))
			if waited := time.Since(began); waited != want {
				t.Errorf("behind checks of %s, one waited for %s, want %s", lasts, waited, want)
			}
			finishAll()
		})
	}
}
