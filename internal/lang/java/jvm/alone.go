package jvm

import (
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// Alone is for a caller that talks to a plain JVM by itself. It saves the classes in dir, and returns the
// boxes, the command without its main class, and the limits. No class of the program's can hide one of the jars.
func (c Config) Alone(dir string) (*sandbox.Pool, []string, proc.Limits, error) {
	classes, jars := filepath.Join(dir, "classes.jar"), slices.Concat(c.Jars, c.Libraries)
	files := map[string][]byte{build.TempFolder + "/.keep": nil}
	for _, f := range c.Files {
		files[f.Path] = f.Data
	}
	box := sandbox.Config{Level: c.Level, Read: slices.Concat(c.JDK.Read, c.Read, jars, []string{dir})}
	argv := c.command("-Djava.io.tmpdir="+build.TempFolder, "-cp", joinPath(append(jars, classes, ".")))
	return sandbox.NewPool(box, files), argv, c.processLimits().OrDefault(), writeJar(classes, c.Classes)
}
