// Package fx finds JavaFX and a display for it, and holds the Java classes with which
// an assignment's harness works a JavaFX program.
package fx

import (
	"context"
	"embed"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/jdk"
)

//go:embed helper
var helperSources embed.FS

// homeVariable names the lib folder of an SDK, as in the instructions of OpenJFX.
const homeVariable = "PATH_TO_FX"

// A Kit is an installed JavaFX.
type Kit struct {
	// Jars go on the class path. There are none if the JDK has JavaFX built in.
	Jars []string
	// Version is empty if it is not known.
	Version string

	jdk     *jdk.JDK
	natives []string
}

// Find returns the JavaFX of the JDK, of PATH_TO_FX or of the system, or a
// *lang.MissingError. It starts no process.
func Find(j *jdk.JDK) (*Kit, error) {
	if j.HasModule("javafx.controls") {
		return &Kit{jdk: j}, nil
	}
	if home := os.Getenv(homeVariable); home != "" {
		if k := at(j, home, home, filepath.Join(home, "..", "bin")); k != nil {
			return k, nil
		}
		return nil, missing("JavaFX (" + homeVariable + " is " + home + ", which has no javafx.controls.jar)")
	}
	natives, _ := filepath.Glob("/usr/lib/*/jni") // the pattern is well formed
	if k := at(j, "/usr/share/openjfx/lib", natives...); k != nil {
		return k, nil
	}
	return nil, missing("JavaFX")
}

func at(j *jdk.JDK, lib string, natives ...string) *Kit {
	if len(existing(filepath.Join(lib, "javafx.controls.jar"))) == 0 {
		return nil
	}
	k := &Kit{jdk: j, natives: existing(natives...)}
	for _, module := range []string{"base", "graphics", "controls", "fxml", "media", "swing", "web"} {
		k.Jars = append(k.Jars, existing(filepath.Join(lib, "javafx."+module+".jar"))...)
	}
	properties, _ := os.ReadFile(filepath.Join(lib, "javafx.properties"))
	for line := range strings.Lines(string(properties)) {
		if version, ok := strings.CutPrefix(line, "javafx.version="); ok {
			k.Version = strings.TrimSpace(version)
		}
	}
	return k
}

// existing keeps the paths that exist, and makes them absolute.
func existing(paths ...string) (found []string) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if path, err := filepath.Abs(path); err == nil {
			found = append(found, path)
		}
	}
	return found
}

func missing(what string) error {
	install := "sudo apt install openjfx xvfb"
	if len(existing("/etc/debian_version")) == 0 {
		install = "unzip the SDK from openjfx.io and set " + homeVariable + " to its lib folder; " +
			"on Linux install Xvfb too"
	}
	return &lang.MissingError{What: what, Install: install}
}

// Display returns the path of Xvfb, or a *lang.MissingError. It is empty on the
// systems where JavaFX uses the desktop instead.
func Display() (string, error) {
	if runtime.GOOS != "linux" {
		return "", nil
	}
	path, err := exec.LookPath("Xvfb")
	if err != nil {
		return "", missing("Xvfb")
	}
	return path, nil
}

// String names the kit, with its version.
func (k *Kit) String() string { return strings.TrimSpace("JavaFX " + k.Version) }

// Helper returns the jar of the package umpire.fx.
func (k *Kit) Helper(ctx context.Context) (string, error) {
	return k.jdk.Helpers(ctx, "fx", helperSources, k.Jars...)
}

// Read is what a sandbox must expose for windows to open.
func (k *Kit) Read() []string {
	return slices.Concat(k.natives,
		existing("/etc/fonts", "/usr/share/fonts", "/usr/share/fontconfig", "/var/cache/fontconfig"))
}

// Env keeps GTK from looking for a desktop's services.
func (*Kit) Env() []string {
	return []string{
		"GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "GTK_IM_MODULE=gtk-im-context-simple",
	}
}

// Flags are the options of a JVM in which umpire.fx starts a class.
func (k *Kit) Flags(application string) []string {
	const warnsOfUnsafe = 23
	flags := []string{
		"-Dumpire.fx.application=" + application, "--enable-native-access=ALL-UNNAMED",
		// Scenes are styled and laid out, but nobody looks at their pixels.
		"-Dprism.order=sw", "-Dquantum.norenderjobs=true", "-Djavafx.animation.pulse=10",
		// JavaFX is not on the boot path, so each start would verify it.
		"-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
	}
	if len(k.natives) > 0 {
		flags = append(flags, "-Djava.library.path="+strings.Join(k.natives, string(os.PathListSeparator)))
	}
	if k.jdk.Major >= warnsOfUnsafe {
		flags = append(flags, "--sun-misc-unsafe-memory-access=allow")
	}
	return flags
}
