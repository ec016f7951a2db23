// Package gradescope packs an assignment as a Gradescope autograder, and turns a
// result into the results.json that Gradescope reads.
package gradescope

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed setup.sh
	setupScript string
	//go:embed run_autograder
	runScript string
)

// Pack returns the autograder's zip. It judges with the assignment's settings as they
// are in force, and with the given flags of `umpire export gradescope`. Its image
// gets the named programs, and Debian's packages of some libraries, beside the toolchains.
func Pack(a *assignment.Assignment, binary []byte, flags, programs []string, libraries ...string) ([]byte, error) {
	folder := path.Join("assignment", a.Name)
	files, settings := map[string][]byte{}, maps.Clone(a.Settings)
	if err := addAssignment(files, folder, a); err != nil {
		return nil, err
	}
	if err := addStarters(files, settings, a); err != nil {
		return nil, err
	}
	arguments := append([]string{folder}, flags...)
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		arguments = append(arguments, "--set", name+"="+settings[name])
	}
	// A checkout on Windows may have given the scripts CRLF.
	run := strings.Replace(text.NormalizeNewlines(runScript), "@ARGUMENTS@", text.ShellQuote(arguments...), 1)
	setup := strings.NewReplacer("@PACKAGES@", packages(a), "@PROGRAMS@", text.ShellQuote(programs...),
		"@LIBRARIES@", text.ShellQuote(libraries...), "@ARGUMENTS@", text.ShellQuote(arguments...),
	).Replace(text.NormalizeNewlines(setupScript))
	return archive(map[string][]byte{"setup.sh": []byte(setup), "run_autograder": []byte(run), "umpire": binary}, files)
}

// packages pairs each part that `umpire doctor` may find missing with what installs it, for bash.
func packages(a *assignment.Assignment) string {
	pair := func(l *source.Language) string { return "[" + l.Name + "]=" + text.ShellQuote(l.Debian) }
	pairs := lists.Map(source.Languages(), pair)
	if a.Needs.Windowed {
		pairs = append(pairs, "[JavaFX]='openjfx xvfb fonts-dejavu-core'")
	}
	if slices.ContainsFunc(a.Rules, func(r assignment.Rule) bool { return r.Route.MemorySafe }) {
		pairs = append(pairs, "[memory_safe]='gcc libc6-dev binutils'")
	}
	return strings.Join(pairs, " ")
}

// addAssignment takes only its parts, since the folder may also hold submissions and results.
func addAssignment(files map[string][]byte, folder string, a *assignment.Assignment) error {
	for _, name := range a.Parts {
		content, err := fs.ReadFile(a.Files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", a.Dir, err)
		}
		files[path.Join(folder, name)] = content
	}
	return nil
}

// addStarters takes the starter files that settings name, and points those at the copies.
func addStarters(files map[string][]byte, settings map[string]string, a *assignment.Assignment) error {
	for i, rule := range a.Structure.Rules {
		u, ok := rule.Check.(structure.Unchanged)
		if !ok || u.Setting == "" || a.Settings[u.Setting] == "" {
			continue
		}
		tree, err := source.Read(a.Settings[u.Setting])
		if err != nil {
			return err
		}
		settings[u.Setting] = fmt.Sprintf("starter/%d", i+1)
		for _, f := range tree.Files {
			files[path.Join(settings[u.Setting], f.Path)] = f.Data
		}
	}
	return nil
}

func archive(programs, files map[string][]byte) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, group := range []struct {
		files map[string][]byte
		mode  fs.FileMode
	}{{programs, 0o755}, {files, 0o644}} {
		for _, name := range slices.Sorted(maps.Keys(group.files)) {
			// A fixed date, so that the same autograder is the same zip.
			header := &zip.FileHeader{
				Name:     name,
				Method:   zip.Deflate,
				Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
			}
			header.SetMode(group.mode)
			entry, err := w.CreateHeader(header)
			if err == nil {
				_, err = entry.Write(group.files[name])
			}
			if err != nil {
				return nil, fmt.Errorf("packing %s: %w", name, err)
			}
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}
