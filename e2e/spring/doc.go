// Package spring has the tests that run Java on the real libraries, and compare it with the
// stand-ins. They need Maven, and run only with LOCKLAB_ORACLE=1. docs/java.md has the method.
package spring
