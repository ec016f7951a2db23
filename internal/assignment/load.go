package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Options say how to load an assignment.
type Options struct {
	// Settings override the folder's own, and so does Timeout its time limit, unless it is 0.
	Settings map[string]string
	Timeout  time.Duration
	Kits     Kits
	// ProvidedAsStarter makes the structure rules that await a folder of starter files compare with provided/.
	ProvidedAsStarter bool
	// WithoutSamples is for running the solution alone, which is how a sample's output is made.
	WithoutSamples bool
	// Unjudged is for using the inputs alone, which needs no solution.
	Unjudged bool
	// Embedded says that the folder is inside umpire, and nowhere on disk.
	Embedded bool
}

// Load reads the assignment in files. Messages call the folder dir, and its last element is the name.
func Load(folder fs.FS, dir string, o Options) (*Assignment, error) {
	files := &recorder{FS: folder, opened: map[string]bool{}}
	content, err := readText(files, ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s, so it is not an assignment; "+
			"name the assignment first, or make one with `umpire init`", dir, ManifestName)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	a := &Assignment{Name: filepath.Base(absolute), Dir: dir, Files: folder, embedded: o.Embedded}
	a.Validators = map[string]*source.Tree{}
	l := &loader{options: o, files: files, a: a}
	l.document, err = decode(filepath.Join(dir, ManifestName), content, &l.manifest)
	// A newer format may well have keys that are unknown here, so its number is the better complaint.
	if l.Format > format || (err == nil && l.Format != format) {
		return nil, l.errorf("format", "this umpire reads format %d; "+
			"write `format = %d`, or upgrade umpire for a newer one", format, format)
	} else if err != nil {
		return nil, err
	}
	for _, step := range []func() error{
		l.readSettings, l.readHeader, l.readLimits, l.readFolders, l.readEntryPoint, l.readKit, l.readScript,
		l.readCalls, l.readTests, l.readRules, l.summarise, l.readBuild, l.readStructure, l.readReplacements,
		l.readFaults, l.readPolicy,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	parts, hash := files.parts("")
	a.Parts, a.Hash = parts, a.Structure.extend(hash)
	a.VerdictHash = l.verdictHash(files)
	return a, nil
}

// None is the assignment of a program that has none. It has the usual limits, or that on time if it is not 0.
func None(timeout time.Duration) *Assignment {
	l := &loader{options: Options{Timeout: timeout}, a: &Assignment{Route: stdio.Route, embedded: true}}
	_ = l.readLimits() // the usual ones are right
	return l.a
}

type loader struct {
	manifest
	*document
	options Options
	a       *Assignment
	files   fs.FS
	kit     *Kit
	script  *script.Script
	// calls and tests are the forms of the rules that have them.
	calls, tests *form.Form
}

func names[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (l *loader) readSettings() error {
	for _, name := range names(l.options.Settings) {
		if _, ok := l.Settings[name]; !ok {
			return fmt.Errorf("%s has no setting %q; %s", l.a.Name, name, text.OneOf(name, names(l.Settings)))
		}
		l.Settings[name] = l.options.Settings[name]
	}
	l.a.Settings = l.Settings
	return nil
}

const freePrompts = "free"

func (l *loader) readHeader() error {
	l.a.Title = cmp.Or(l.Title, l.a.Name)
	l.a.Needs = lang.Needs{Start: l.Java.Main, Classes: l.Java.Classes, Windowed: l.Java.JavaFX}
	l.a.Placeless = l.Places != nil && !*l.Places
	l.a.Verbatim = l.FinalNewline != nil && !*l.FinalNewline
	l.a.Paced, l.a.Piped = l.Input == "paced", l.Input == "piped"
	if modes := []string{"piped", "paced"}; l.Input != "" && !slices.Contains(modes, l.Input) {
		return l.errorf("input", "unknown input %q; %s", l.Input, text.OneOf(l.Input, modes))
	}
	switch {
	case l.Prompts == "":
	case l.Prompts != freePrompts:
		return l.errorf("prompts", `write prompts = %q, or remove the key to compare prompts like other output`,
			freePrompts)
	case l.Builtin != "":
		return l.errorf("prompts", "a built-in assignment's judges read the whole output; remove prompts")
	case l.a.Piped:
		return l.errorf("prompts", "free prompts are found by typing each line when it is asked for; remove input")
	}
	return nil
}

func (l *loader) readLimits() error {
	limit, err := time.ParseDuration(cmp.Or(l.Limits.Time, "3s"))
	if err != nil || limit <= 0 {
		return l.errorf("limits.time", `time must be positive and have a unit, like "2s" or "500ms"`)
	}
	output, err := l.size("output", cmp.Or(l.Limits.Output, "8MiB"), humanize.KiByte, humanize.GiByte)
	if err != nil {
		return err
	}
	memory, err := l.size("memory", cmp.Or(l.Limits.Memory, "512MiB"), 64*humanize.MiByte, humanize.TiByte)
	l.a.Limits = proc.Limits{Time: cmp.Or(l.options.Timeout, limit), Output: int(output), Memory: int64(memory)}
	return err
}

func (l *loader) size(key, written string, least, most uint64) (uint64, error) {
	size, err := humanize.ParseBytes(written)
	if err != nil || size < least || size > most {
		return 0, l.errorf("limits."+key, `%s must be a size from %s to %s, written like "256MiB"`, key,
			humanize.IBytes(least), humanize.IBytes(most))
	}
	return size, nil
}

func (l *loader) readKit() (err error) {
	l.kit = &Kit{}
	if l.Builtin == "" {
		return nil
	}
	kits := l.options.Kits
	newKit, ok := kits[l.Builtin]
	if !ok {
		return l.errorf("builtin", "unknown builtin %q; %s", l.Builtin, text.OneOf(l.Builtin, names(kits)))
	}
	if l.kit, err = newKit(l.Settings); err != nil {
		return l.errorf("settings", "%w", err)
	}
	l.a.Piped = l.a.Piped || l.kit.Piped && l.Input == ""
	l.a.Reference, l.a.Valid, l.a.Invalid = l.kit.Reference, l.kit.Generators["any"], l.kit.Invalid
	return nil
}

// readFolders reads the samples and the source code.
func (l *loader) readFolders() error {
	var solution []source.File
	var errs [4]error
	if !l.options.WithoutSamples {
		l.a.Samples, errs[0] = readSamples(l.files, l.a.Verbatim)
	}
	l.a.Provided, errs[1] = readFolder(l.files, "provided")
	l.a.Needs.Harness, errs[2] = readFolder(l.files, "harness")
	solution, errs[3] = readFolder(l.files, "solution")
	if solution != nil {
		l.a.Solution = &source.Tree{Files: solution}
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return fmt.Errorf("%s: %w", l.a.Dir, err)
	}
	return nil
}

func (l *loader) readScript() (err error) {
	l.script = &script.Script{}
	if _, err := fs.Stat(l.files, scriptName); !errors.Is(err, fs.ErrNotExist) {
		read := func(name string) (string, error) {
			written, err := readText(l.files, name)
			l.noteWords(written)
			return written, err
		}
		folder := script.Folder{Dir: l.a.Dir, Read: read, Settings: l.Settings, Verbatim: l.a.Verbatim}
		if l.script, err = script.Load(folder, scriptName); err != nil {
			return err
		}
	}
	if l.Invalid == "" {
		return nil
	}
	f := l.script.Function(l.Invalid)
	if f == nil {
		return l.unknownFunction("invalid", "generator", l.Invalid, nil)
	}
	l.a.Invalid, err = f.Invalid()
	return err
}

// summarise works out what follows from the rules together.
func (l *loader) summarise() error {
	a := l.a
	running := lists.Without(a.Rules, func(r Rule) bool { return r.Compiles })
	if len(running) == 0 {
		return l.errorf("rule.0", "no rule runs the program; add one with generate, runs, calls, tests or samples")
	}
	main := slices.IndexFunc(running, func(r Rule) bool { return r.Route.Starts.IsOwn() })
	if main >= 0 && a.Needs.Windowed {
		return l.errorf("java.javafx", "a JavaFX program has no output to compare; give the rule %q a harness",
			running[main].ID)
	}
	graded := lists.Without(running, func(r Rule) bool { return r.Note })
	callsClasses := slices.ContainsFunc(graded, func(r Rule) bool {
		return r.Route.Starts == lang.Calls || r.RunsTests()
	})
	a.Route = lists.Prefer(running[max(main, 0):], func(r Rule) bool { return !r.RunsTests() })[0].Route.Cases()
	a.Needs.Library, a.Needs.Called = main < 0, len(a.Needs.Classes) > 0 && callsClasses
	// A draft is meant to be graded, and its inputs are what the instructor wants to see.
	usual := lists.Where(running, func(r Rule) bool { return r.Route.Cases() == a.Route && (!r.Note || r.Witnessed) })
	if slices.ContainsFunc(usual, func(r Rule) bool { return r.Witnessed }) {
		usual = lists.Where(usual, func(r Rule) bool { return r.Generate != nil })
	}
	if a.Valid == nil && len(usual) > 0 {
		a.Valid = func(s gen.Source) []byte { return gen.Pick(s, usual...).anyInput(s) }
	}
	return nil
}
