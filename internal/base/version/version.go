// Package version names the running program.
package version

import "runtime/debug"

// String gives the tag that the program was built from, or else what Go knows of its commit.
func String() string {
	if build, known := debug.ReadBuildInfo(); known && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
