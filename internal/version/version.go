// Package version names the running build.
package version

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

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

// Build tells this build from every other. A version does that unless the source was changed.
func Build() string { return build() }

var build = sync.OnceValue(func() string {
	v := String()
	if v != "(devel)" && !strings.HasSuffix(v, "+dirty") {
		return v
	}
	path, err := os.Executable()
	if err != nil {
		return v
	}
	f, err := os.Open(path)
	if err != nil {
		return v
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	size, _ := io.Copy(sum, f) // a short read gives another name, which only costs a regrade
	return fmt.Sprintf("%s %d %x", v, size, sum.Sum32())
})
