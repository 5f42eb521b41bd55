// Package bytes has only real functions.
package bytes
