package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Helper is the package of Sources.
const Helper = "jvm"

// Sources are those of the warm JVM's server, and of what a harness needs in any JVM.
//
//go:embed helper
var Sources embed.FS

// A Machine runs the classes of one submission.
type Machine struct {
	config Config
	dir    string
	// classPath is that of a fresh JVM.
	classPath string
	// seal is empty unless the entry points are harnesses.
	seal string
	// polls says that the program asks whether input is waiting, and strays that it may write past System.out.
	polls, strays bool
	pool          *sandbox.Pool
	warm          *warm // nil if there is no fast path
	close         func() error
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
	if c.Trusted != nil {
		m.seal = rand.Text()
	}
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
	m.polls, m.strays = s.polls, s.files || !s.warmable
	fast := s.warmable && !c.Fresh

	jars := map[string]map[string][]byte{"classes.jar": c.Classes}
	box := sandbox.Config{Level: c.Level, Read: slices.Concat(c.JDK.Read, c.Read, c.Libraries)}
	libraries := c.Libraries
	var common []string // our own jars
	if w := c.Windows; w != nil {
		box.Display, box.Env, box.Read = w.Display, w.Env, append(box.Read, w.Helper)
		common = append(common, w.Helper)
	}
	if w := c.Windows; w != nil && len(w.Resources) > 0 {
		resources := m.path("resources.jar")
		libraries, box.Read = slices.Concat(libraries, []string{resources}), append(box.Read, resources)
		if err := jdk.WriteJar(resources, w.Resources); err != nil {
			return fmt.Errorf("saving Java resources: %w", err)
		}
	}
	if fast || c.hosts() {
		helper, err := c.JDK.Helpers(ctx, Helper, Sources)
		if err != nil {
			return err
		}
		box.Read, common = append(box.Read, helper), append(common, helper)
	}
	// The working folder comes last, for programs that load their data as a resource.
	own := slices.Concat([]string{m.path("classes.jar")}, libraries, []string{"."})
	m.classPath = joinPath(own)
	if c.hosts() {
		jars["shared.jar"], jars["classes.jar"] = s.shared, s.own
		// Ours come first, so that no class of the program's can stand in for one of them.
		m.classPath = joinPath(slices.Concat(common, []string{m.path("shared.jar")}, c.Jars, own))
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
	if s.temporary { // Java ignores TMPDIR, and /tmp is closed to it
		files[build.TempFolder+"/.keep"] = nil
		m.config.Flags = append(slices.Clip(m.config.Flags), "-Djava.io.tmpdir="+build.TempFolder)
	}
	if fast {
		if o := c.Original; o != nil && o.warm != nil {
			s.files = o.warm.usesFiles // an edit writes no file, though its classes may read one
		}
		m.warm = newWarm(m.config, s, m.seal, box, files, slices.Concat(common, libraries))
	}
	box.Read = slices.Concat(box.Read, c.Jars, []string{m.dir})
	m.pool = sandbox.NewPool(box, files)
	return nil
}

func (m *Machine) path(name string) string { return filepath.Join(m.dir, name) }

func joinPath(entries []string) string { return strings.Join(entries, string(os.PathListSeparator)) }

// Runner runs the main method of a class. All of a Machine's runners share one warm JVM.
func (m *Machine) Runner(class string) lang.Runners {
	c := m.config
	if c.hosts() {
		return m.unsealing(m.runner(start{class, c.Paced}, m.hosted(class)))
	}
	argv := c.command("-cp", m.classPath, class)
	r := m.runner(start{class, c.Paced}, argv)
	if !c.Paced {
		typed := m.runner(start{class, true}, argv)
		r.Typed = &typed
	}
	return r
}

// hosted is the command that starts a class through Host.java.
func (m *Machine) hosted(class string) []string {
	args := []string{"-cp", m.classPath, "umpire.jvm.Host", class, strconv.FormatBool(m.strays)}
	if m.strays { // the option slows the start
		args = slices.Insert(args, 0, "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED")
	}
	if m.seal != "" {
		args = slices.Insert(args, 0, "-Dumpire.seal="+m.seal)
	}
	return m.config.command(args...)
}

// Hosted opens an entry that is so, given the class to start and the assignment's files.
func (m *Machine) Hosted(class string, e lang.Entry, provided []source.File) lang.Runners {
	c := m.config
	fresh, fast := m.hosts(start{class, c.Paced || e.Prompted}, c.command("-cp", m.classPath, class))
	r := build.Folder{Files: m.pool.Files(), Provided: provided, Limits: c.Limits}.Runners(e, fresh, fast)
	r.Serial = fast != nil
	return r
}

func (m *Machine) runner(entry start, argv []string) lang.Runners {
	fresh, fast := m.hosts(entry, argv)
	return lang.Runners{Fresh: fresh.Fed(lang.Entry{}), Fast: fast.Or(fresh).Fed(lang.Entry{}), Serial: fast != nil}
}

// hosts returns no fast one if the program could tell.
func (m *Machine) hosts(entry start, argv []string) (_, fast build.Host) {
	f := fresh{
		control: m.config.command("-version"),
		spec:    proc.Spec{Argv: argv, Paced: entry.paced, Limits: m.config.processLimits()},
	}
	if m.config.Windows != nil {
		f.control = m.toolkit()
	}
	if m.warm != nil && (!entry.paced || !m.polls) {
		fast = m.warm.host(entry)
	}
	return build.Afresh(m.pool, f.run), fast
}

// Close removes every file, and ends every process but the warm JVM, which is the Garage's.
func (m *Machine) Close() error { return m.close() }

func (m *Machine) release() error {
	if m.warm != nil {
		m.warm.closed.Store(true)
	}
	return errors.Join(m.pool.Close(), os.RemoveAll(m.dir))
}

// sealed reads and removes the seal that Streams.java prints when a harness finishes.
type sealed struct {
	conformance.Subject
	seal string
}

func (s sealed) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := s.Subject.Run(ctx, input)
	detail := lang.CutShort
	for _, end := range [][2]string{{".", ""}, {"!", lang.SummedUp}} {
		if parts := bytes.Split(got.Stdout, []byte(s.seal+end[0])); len(parts) > 1 {
			got.Stdout, detail = slices.Concat(parts...), end[1]
		}
	}
	if got.Abort == "" {
		got.Detail = detail
	}
	return got, err
}

func (m *Machine) unsealing(r lang.Runners) lang.Runners {
	if m.seal == "" {
		return r
	}
	return r.Wrap(func(s conformance.Subject) conformance.Subject { return sealed{s, m.seal} })
}

func writeJar(path string, classes map[string][]byte) error {
	files := make(map[string][]byte, len(classes))
	for name, code := range classes {
		files[strings.ReplaceAll(name, ".", "/")+".class"] = code
	}
	return jdk.WriteJar(path, files)
}

// sharedClasses returns the classes in umpire.* by binary name. The first jar wins.
func sharedClasses(jars []string) (map[string][]byte, error) {
	classes := map[string][]byte{}
	for _, jar := range slices.Backward(jars) {
		if err := readShared(jar, classes); err != nil {
			return nil, fmt.Errorf("reading %s: %w", jar, err)
		}
	}
	return classes, nil
}

func readShared(jar string, classes map[string][]byte) error {
	r, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer r.Close()
	for _, f := range r.File {
		if name, ok := strings.CutSuffix(f.Name, ".class"); ok && strings.HasPrefix(name, "umpire/") {
			if classes[strings.ReplaceAll(name, "/", ".")], err = fs.ReadFile(r, f.Name); err != nil {
				return err
			}
		}
	}
	return nil
}
