// Package hex has only real functions.
package hex
