// Package must stops a test at an error that it does not expect. Only tests import it.
package must

import "testing"

// Succeed fails the test at an error.
func Succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Get gives a call's value, or panics with its error.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
