package java_test

import "testing"

// A stored link plays its source again, and must send the commands that it did.
func TestALockDrawsTheUUIDsThatItDidInTheFirstRelease(t *testing.T) {
	s := start(t, mustCompile(t, "", sample(t, "Draws")[0]))
	s.resume(0, "")
	s.wantThreads("SET lock aeed4c50-c50e-7d2f-70d2-58bdf52585da a8c4606f-98bc-c120-0f75-0100819f6a54 a7ab967a-8dcb-3fda-6a0b-4b3af9dd4e20 a2f72415-15bd-d043-44b6-6284948668ec")
}
