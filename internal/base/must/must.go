// Package must stops at an error that only a bug can cause.
package must

// Test is a testing.TB, or one run of a property test.
type Test interface {
	Helper()
	Fatal(...any)
}

// Succeed fails the test at an error.
func Succeed(tb Test, err error) {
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
