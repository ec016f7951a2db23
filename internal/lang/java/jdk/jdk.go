// Package jdk finds Java development kits, and compiles our own Java helpers.
package jdk

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
)

// Oldest is the lowest major version that will do.
const Oldest = 17

// Latest is the newest major version whose features we can recognise.
const Latest = 25

// A JDK is an installed Java development kit.
type JDK struct {
	// Home has its links resolved.
	Home    string
	Major   int
	Version string
	// Java is the path of the launcher.
	Java string
	// Read is what a sandbox must expose for the JDK to run.
	Read []string
	// Usual are the helpers that nearly every run needs, each named for its package in umpire. They are compiled
	// together, since most of the cost is in starting javac.
	Usual map[string]fs.FS

	release   string
	compiling sync.Mutex
	// entries are the folders of the cache that have been found whole.
	entries map[string]string
}

// Find returns the first JDK that will do among JAVA_HOME, the programs on PATH and
// the usual folders, or a *lang.MissingError.
func Find(ctx context.Context) (*JDK, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return first(homes())
}

func first(homes []string) (*JDK, error) {
	unfit := ""
	for _, home := range homes {
		j, why := inspect(home)
		if j != nil {
			return j, nil
		}
		if unfit == "" && exists(program(home, "java")) {
			unfit = why
		}
	}
	return nil, missing(unfit)
}

// Installed returns one JDK of each major version that will do, the oldest first.
func Installed() (all []*JDK) {
	for _, home := range homes() {
		j, _ := inspect(home)
		if j != nil && !slices.ContainsFunc(all, func(k *JDK) bool { return k.Major == j.Major }) {
			all = append(all, j)
		}
	}
	slices.SortFunc(all, func(a, b *JDK) int { return a.Major - b.Major })
	return all
}

// inspect returns the JDK in a folder, or says why it will not do. It starts no process.
func inspect(folder string) (j *JDK, unfit string) {
	home, err := filepath.Abs(folder)
	if err == nil {
		home, err = filepath.EvalSymlinks(home)
	}
	if err != nil {
		return nil, folder + " does not exist"
	}
	release, _ := os.ReadFile(filepath.Join(home, "release"))
	j = &JDK{Home: home, Java: program(home, "java"), release: string(release), entries: map[string]string{}}
	for line := range strings.Lines(j.release) {
		if value, ok := strings.CutPrefix(line, "JAVA_VERSION="); ok {
			j.Version = strings.Trim(value, "\"\r\n ")
		}
	}
	version := strings.TrimPrefix(j.Version, "1.")
	afterMajor := strings.TrimLeft(version, "0123456789")
	j.Major, _ = strconv.Atoi(strings.TrimSuffix(version, afterMajor))
	switch {
	case j.Major == 0 || !exists(j.Java):
		return nil, home + " is not a JDK"
	case j.Major < Oldest:
		return nil, fmt.Sprintf("%s is Java %d", home, j.Major)
	case !exists(program(home, "javac")):
		return nil, home + " has no compiler"
	}
	j.Read = append(build.Existing(home, "bin", "conf", "lib", "release"), linkedFrom(home)...)
	return j, ""
}

// HasModule reports whether a module is part of the JDK.
func (j *JDK) HasModule(name string) bool {
	return slices.Contains(strings.FieldsFunc(j.release, func(r rune) bool { return r == '"' || r == ' ' }), name)
}

func missing(unfit string) error {
	what := fmt.Sprintf("JDK %d or later", Oldest)
	if unfit != "" {
		what += " (" + unfit + ")"
	}
	install := "sudo apt install default-jdk-headless"
	switch {
	case runtime.GOOS == "darwin":
		install = "brew install --cask temurin"
	case runtime.GOOS == "windows":
		install = "winget install EclipseAdoptium.Temurin.21.JDK"
	case exists("/usr/bin/dnf"):
		install = "sudo dnf install java-21-openjdk-devel"
	case exists("/sbin/apk"):
		install = "sudo apk add openjdk21-jdk"
	case exists("/usr/bin/pacman"):
		install = "sudo pacman -S jdk-openjdk"
	}
	return &lang.MissingError{What: what, Install: install}
}

// MissingLatest returns the *lang.MissingError for code that needs a newer JDK, which
// distributions may not have. Each cure puts it where homes looks.
func MissingLatest(why string) error {
	processor := "x64"
	if runtime.GOARCH == "arm64" {
		processor = "aarch64"
	}
	const temurin = "https://api.adoptium.net/v3/binary/latest/%d/ga/linux/%s/jdk/hotspot/normal/eclipse"
	install := fmt.Sprintf("curl -fL "+temurin+" | sudo tar -xz -C /opt", Latest, processor)
	switch runtime.GOOS {
	case "darwin":
		install = fmt.Sprintf("brew install --cask temurin@%d", Latest)
	case "windows":
		install = fmt.Sprintf("winget install EclipseAdoptium.Temurin.%d.JDK", Latest)
	}
	return &lang.MissingError{What: fmt.Sprintf("JDK %d (%s)", Latest, why), Install: install}
}

const bundleHome, brewHome = "Contents/Home", "libexec/openjdk.jdk/Contents/Home"

// homes lists the folders that may hold a JDK, the likeliest to be meant first.
func homes() (all []string) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		// On macOS it often names the bundle, or Homebrew's folder around that.
		all = append(all, home, filepath.Join(home, bundleHome), filepath.Join(home, brewHome))
	}
	for _, name := range []string{"javac", "java"} {
		if path, err := exec.LookPath(name); err == nil {
			if path, err := filepath.EvalSymlinks(path); err == nil {
				all = append(all, filepath.Dir(filepath.Dir(path)))
			}
		}
	}
	patterns := []string{
		"/usr/lib/jvm/*", "/usr/lib64/jvm/*", "/usr/java/*", "/opt/java/*", "/opt/*jdk*",
		"/Library/Java/JavaVirtualMachines/*/" + bundleHome,
	}
	for _, brew := range []string{cmp.Or(os.Getenv("HOMEBREW_PREFIX"), "/opt/homebrew"), "/usr/local"} {
		patterns = append(patterns, filepath.Join(brew, "opt", "openjdk*", brewHome))
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, p := range []string{
			".sdkman/candidates/java/*", ".jdks/*", ".asdf/installs/java/*",
			"Library/Java/JavaVirtualMachines/*/" + bundleHome,
		} {
			patterns = append(patterns, filepath.Join(home, p))
		}
	}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		patterns = append(patterns, filepath.Join(programs, "*", "jdk*"))
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		all = append(all, matches...)
	}
	return all
}

// linkedFrom lists the configuration that distributions keep outside a JDK's folder.
func linkedFrom(home string) (outside []string) {
	for _, name := range []string{
		"conf", "conf/security/java.security", "conf/logging.properties", "lib/jvm.cfg", "lib/tzdb.dat",
	} {
		target, err := filepath.EvalSymlinks(filepath.Join(home, name))
		if err != nil || strings.HasPrefix(target, home+string(filepath.Separator)) {
			continue
		}
		if parts := strings.Split(target, "/"); len(parts) > 3 && parts[1] == "etc" &&
			strings.Contains(parts[2], "java") {
			target = "/etc/" + parts[2]
		}
		outside = lists.Add(outside, target)
	}
	return outside
}

// Flags returns the options that every JVM gets: a cheap start, and the same
// processors, encoding, locale and time zone on every machine. The heap is the caller's.
func Flags() []string {
	return []string{
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xshare:auto",
		"-XX:ActiveProcessorCount=2",
		// The JVM's own warnings would otherwise go to standard output.
		"-Xlog:disable", "-XX:+DisplayVMOutputToStderr",
		"-Dfile.encoding=UTF-8", "-Dstdin.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
		"-Dsun.stdout.encoding=UTF-8", "-Dsun.stderr.encoding=UTF-8",
		"-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC",
	}
}

func program(home, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(home, "bin", name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
