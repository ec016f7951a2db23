package jvm

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/command"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/internal/toolchain/build"
)

//go:embed helper
var helperSources embed.FS

// A Machine runs the classes of one submission.
type Machine struct {
	config Config
	dir    string
	// plain is the class path of the program as it was compiled. In guarded,
	// System.exit is retargeted.
	plain, guarded []string
	pool           *sandbox.Pool
	warm           *warm // nil if there is no fast path
	polls          bool  // the program asks whether input is waiting
	close          func() error
}

// New prepares a Machine, which lives until Close. It starts no JVM of the submission's.
func New(ctx context.Context, c Config) (*Machine, error) {
	c.Limits = c.Limits.OrDefault()
	if c.Windows != nil {
		c.Limits.Time += toolkitStart
	}
	dir, err := sandbox.TempDir(c.Level)
	if err != nil {
		return nil, fmt.Errorf("making a folder for Java classes: %w", err)
	}
	m := &Machine{config: c, dir: dir}
	if err := m.prepare(ctx); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	m.close = sync.OnceValue(m.release)
	return m, nil
}

func (m *Machine) prepare(ctx context.Context) error {
	c := m.config
	shared, err := sharedClasses(c.Jars)
	if err != nil {
		return err
	}
	s := surveyOf(c, shared)
	m.polls = s.polls
	requests, _ := sandbox.ServerPaths()
	fast := s.warmable && !c.Fresh && requests != ""
	ours := c.Trusted != nil || len(c.Jars) > 0

	jars := map[string]map[string][]byte{"classes.jar": c.Classes}
	box := sandbox.Config{Level: c.Level, Read: slices.Concat(c.JDK.Read, c.Read, c.Jars, c.Libraries, []string{m.dir})}
	libraries := c.Libraries
	if w := c.Windows; w != nil {
		box.Display, box.Env, box.Read = w.Display, w.Env, append(box.Read, w.Helper)
		libraries = slices.Concat([]string{w.Helper}, libraries, []string{m.path("resources.jar")})
		if err := writeArchive(m.path("resources.jar"), w.Resources); err != nil {
			return fmt.Errorf("saving Java resources: %w", err)
		}
	}
	// The working folder comes last, for programs that load their data as a resource.
	m.plain = slices.Concat([]string{m.path("classes.jar")}, c.Jars, libraries, []string{"."})
	var common []string
	if fast || ours {
		helper, err := helperJar(ctx, c)
		if err != nil {
			return err
		}
		box.Read, common = append(box.Read, helper), []string{helper}
	}
	if ours {
		jars["shared.jar"], jars["guarded.jar"] = s.shared, s.own
		common = slices.Concat(common, []string{m.path("shared.jar")}, c.Jars)
		m.guarded = slices.Concat(common, []string{m.path("guarded.jar")}, libraries, []string{"."})
	}
	for name, classes := range jars {
		if err := writeJar(m.path(name), classes); err != nil {
			return fmt.Errorf("saving Java classes: %w", err)
		}
	}
	files := map[string][]byte{}
	for _, f := range c.Files {
		files[f.Path] = f.Data
	}
	m.pool = sandbox.NewPool(box, files)
	if fast {
		m.warm = newWarm(c, s, box, slices.Concat(common, libraries))
	}
	return nil
}

func helperJar(ctx context.Context, c Config) (string, error) {
	sources, err := fs.Sub(helperSources, "helper")
	if err != nil {
		return "", err
	}
	return c.JDK.Helpers(ctx, "jvm", sources)
}

func (m *Machine) path(name string) string { return filepath.Join(m.dir, name) }

func joinPath(entries []string) string { return strings.Join(entries, string(os.PathListSeparator)) }

// Runner runs the main method of a class. All of a Machine's runners share one warm JVM.
func (m *Machine) Runner(mainBinaryName string) build.Runner {
	if _, own := m.config.Classes[mainBinaryName]; m.config.trusts(mainBinaryName) || !own && m.guarded != nil {
		return m.runner(start{mainBinaryName, m.config.Paced}, m.guarded)
	}
	r := m.runner(start{mainBinaryName, m.config.Paced}, m.plain)
	if !m.config.Paced {
		typed := m.runner(start{mainBinaryName, true}, m.plain)
		r.Typed = &typed
	}
	return r
}

func (m *Machine) runner(entry start, classPath []string) build.Runner {
	f := fresh{pool: m.pool, spec: proc.Spec{
		Argv:  m.config.command("-cp", joinPath(classPath), entry.class),
		Paced: entry.paced, Limits: m.config.Limits,
	}}
	if m.warm == nil || entry.paced && m.polls {
		return build.Runner{Fresh: f}
	}
	return build.Runner{Fast: fast{warm: m.warm, entry: entry, fresh: f}, Fresh: f, Serial: true}
}

// Close ends every process and removes every file.
func (m *Machine) Close() error { return m.close() }

func (m *Machine) release() (err error) {
	if m.warm != nil {
		err = m.warm.close()
	}
	return errors.Join(err, m.pool.Close(), os.RemoveAll(m.dir))
}

// fresh runs the java command for each case.
type fresh struct {
	pool *sandbox.Pool
	spec proc.Spec
}

func (f fresh) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	f.spec.Stdin = input
	result, err := f.pool.Run(ctx, f.spec)
	if err == nil {
		err = startFailure(result)
	}
	return command.Outcome(result), err
}

// fast runs each case in the warm JVM, and again in a fresh one if that is in doubt.
type fast struct {
	warm  *warm
	entry start
	fresh fresh
}

func (f fast) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := f.warm.run(ctx, f.entry, input)
	if errors.Is(err, errUnsure) {
		return f.fresh.Run(ctx, input)
	}
	return got, err
}

// startFailure recognises a JVM that gave up before it came to the program.
func startFailure(r proc.Result) error {
	if r.Exit != 1 || len(r.Stdout) > 0 {
		return nil
	}
	if _, why, failed := strings.Cut(string(r.Stderr), toolkitFailure); failed {
		return fmt.Errorf("%s%q; see umpire doctor, and check that GTK 3 and a font are installed", toolkitFailure, text.Clip(strings.TrimSpace(why), 500))
	}
	words := string(r.Stderr[:min(len(r.Stderr), 500)])
	if strings.HasPrefix(words, "Error occurred during initialization of") ||
		strings.Contains(words, "Error: Could not create the Java Virtual Machine.") {
		return fmt.Errorf("the JVM does not start: %q; see umpire doctor, or raise the limit on memory", strings.TrimSpace(words))
	}
	return nil
}
