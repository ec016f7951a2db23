// Package version names the running build.
package version

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// String is the release, or else what the Go tool knows of the source.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
