package jvm

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// sorter acts on the first byte of its input.
const sorter = `package sorter; public class Main { public static void main(String[] args) throws Exception {
	switch (System.in.read()) {
		case 'l': while (true);
		case 'x': System.out.print("leaving"); System.exit(9);
		case 'h': System.out.print(Main.class.hashCode()); break;
		default: System.out.print("ok");
	}
}}
class Other { public static void main(String[] args) { System.out.print("other"); } }`

const driver = `package umpire.test; import java.io.*; import java.util.function.*;
public class Driver { public static void main(String[] args) throws Exception {
	PrintStream real = System.out;
	var captured = new ByteArrayOutputStream();
	System.setOut(new PrintStream(captured));
	IntConsumer handler = status -> { throw new IllegalStateException("exit " + status); };
	Class.forName("umpire.jvm.Exit").getMethod("intercept", IntConsumer.class).invoke(null, handler);
	try {
		Thread.currentThread().getContextClassLoader().loadClass("sorter.Main")
			.getMethod("main", String[].class).invoke(null, (Object) args);
	} catch (java.lang.reflect.InvocationTargetException e) {
		real.print(captured + ", " + e.getCause().getMessage());
	}
}}`

func inPackage(all map[string][]byte, name string) map[string][]byte {
	classes := maps.Clone(all)
	maps.DeleteFunc(classes, func(class string, _ []byte) bool { return !strings.HasPrefix(class, name+".") })
	return classes
}

// TestOnEachJDK holds the other tests, so that one run of javac serves them all.
func TestOnEachJDK(t *testing.T) {
	for i, j := range installed(t) {
		t.Run(j.Version, func(t *testing.T) {
			thorough := i == 0 || testenv.Sweep()
			programs := slices.DeleteFunc(slices.Concat(correctStyles(), exits(), streamsAndState(), failures()),
				func(p program) bool { return p.since > j.Major || !thorough && !p.quick })
			sources := map[string]string{"sorter/Main.java": sorter, "Driver.java": driver}
			for _, p := range programs {
				sources[p.name+"/Main.java"] = p.source()
			}
			all := compile(t, j, sources)
			for _, p := range programs {
				t.Run(p.name, func(t *testing.T) {
					t.Parallel()
					warmEqualsFresh(t, p, machine(t, Config{
						JDK: j, Level: level(t), Classes: inPackage(all, p.name), Limits: p.limits, Paced: p.paced,
						Files: []source.File{{Path: "data.txt", Data: []byte("given")}},
					}))
				})
			}
			if !thorough {
				return
			}
			c := Config{JDK: j, Level: level(t), Classes: inPackage(all, "sorter")}
			t.Run("one JVM serves every entry", func(t *testing.T) { sharesOneJVM(t, c) })
			t.Run("static state is never shared", func(t *testing.T) {
				c := c
				c.Classes = inPackage(all, "counter")
				s := machine(t, c).Runner("counter.Main").Fast
				for range 300 { // past the point where the JIT takes over
					wantOutput(t, s, "", "1")
				}
			})
			t.Run("typed", func(t *testing.T) {
				c := c
				c.Classes = inPackage(all, "scanners")
				r := machine(t, c).Runner("scanners.Main")
				wantOutput(t, r.Typed.Fast, "1\n2\n", "3")
				wantOutput(t, r.Typed.Fresh, "1\n2\n", "3")
				if got := run(t, r.Fast, "1\n2\n"); got.Abort != conformance.Crash {
					t.Errorf("a second Scanner on a pipe gave %+v", got)
				}
			})
			t.Run("recovers", func(t *testing.T) { recovers(t, c) })
			t.Run("short deadlines", func(t *testing.T) { outlivesDeadlines(t, c) })
			t.Run("trusted", func(t *testing.T) { runsDrivers(t, c, inPackage(all, "umpire")) })
			t.Run("no JVM", func(t *testing.T) { blamesNobodyForABrokenJVM(t, c) })
			t.Run("lint", func(t *testing.T) {
				sources, err := fs.Sub(Sources, "helper")
				must(t, errors.Join(err, j.Lint(t.Context(), sources)))
			})
		})
	}
}

func warmEqualsFresh(t *testing.T, p program, m *Machine) {
	const input = "1\n2\n"
	r := m.Runner(p.name + ".Main")
	if (r.Fast == nil) != (p.route == cold) {
		t.Fatalf("has a fast path: %v", r.Fast != nil)
	}
	if p.rewound && surveyOf(m.config, nil).reopened == nil {
		t.Error("its classes are loaded again for each case")
	}
	if r.Fast == nil && !p.quick && !testenv.Sweep() {
		return
	}
	want := run(t, r.Fresh, input)
	if string(want.Stdout) != p.stdout || want.Abort != p.abort || !stopped(want) && want.Exit != p.exit {
		t.Fatalf("fresh: printed %.200q, exit %d, abort %q %s\n%.999s",
			want.Stdout, want.Exit, want.Abort, want.Detail, want.Stderr)
	}
	if r.Fast == nil {
		return
	}
	if p.route == redone {
		warm := m.warm.host(start{class: p.name + ".Main"}).Fed(lang.Entry{})
		if _, err := warm.Run(t.Context(), []byte(input)); !errors.Is(err, build.ErrDeclined) {
			t.Fatalf("the warm JVM answered: %v", err)
		}
	} else {
		must(t, m.pool.Close()) // so that falling back is an error
	}
	cases := map[route]int{kept: 3, restarted: 1, redone: 1}
	if testenv.Sweep() {
		cases = map[route]int{kept: 100, restarted: 2, redone: 2}
	}
	for i := range cases[p.route] {
		got := run(t, r.Fast, input)
		if stopped(got) {
			got.Exit = want.Exit
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("case %d (-fresh +warm):\n%s", i, diff)
		}
		if alive := m.warm.server != nil; p.route != redone && alive != (p.route == kept) {
			t.Fatalf("case %d left the JVM alive: %v", i, alive)
		}
	}
}

func stopped(o conformance.Outcome) bool { return o.Abort != "" && o.Abort != conformance.Crash }

func wantOutput(t *testing.T, s conformance.Subject, input, want string) {
	t.Helper()
	if got := run(t, s, input); string(got.Stdout) != want || got.Abort != "" {
		t.Fatalf("on %q: printed %q, want %q; %s %s", input, got.Stdout, want, got.Detail, got.Stderr)
	}
}

func sharesOneJVM(t *testing.T, c Config) {
	m := machine(t, c)
	main := m.Runner("sorter.Main").Fast
	class := string(run(t, main, "h").Stdout)
	wantOutput(t, m.Runner("sorter.Other").Fast, "", "other")
	wantOutput(t, main, "h", class) // with no static state, even the class is kept
	must(t, m.Close())
	if _, err := main.Run(t.Context(), nil); err == nil {
		t.Error("ran after Close")
	}
	c.Fresh = true
	if machine(t, c).Runner("sorter.Main").Fast != nil {
		t.Error("Fresh left the fast path on")
	}
}

func recovers(t *testing.T, c Config) {
	c.Limits = proc.Limits{Time: 700 * time.Millisecond}
	m := machine(t, c)
	s := m.Runner("sorter.Main").Fast
	if got := run(t, s, "l"); got.Abort != conformance.Timeout {
		t.Fatalf("an endless loop gave %+v", got)
	}
	wantOutput(t, s, "", "ok")
	m.warm.server.Close()
	wantOutput(t, s, "", "ok")
	wantOutput(t, s, "", "ok")
	// A case that we did not count makes the next reply the wrong one.
	var sameVersion wire.Message
	sameVersion.Flag(false)
	_, err := m.warm.server.Write(append(sameVersion, request(1<<20, start{class: "sorter.Other"}, build.Job{})...))
	must(t, err)
	wantOutput(t, s, "", "ok")
	wantOutput(t, s, "", "ok")
	if m.warm.server == nil {
		t.Error("no JVM took the place of the lost ones")
	}
}

// outlivesDeadlines uses a deadline that no JVM can start within.
func outlivesDeadlines(t *testing.T, c Config) {
	s := machine(t, c).Runner("sorter.Main").Fast
	briefly := func(input string) error {
		ctx, cancel := context.WithTimeout(t.Context(), 15*time.Millisecond)
		defer cancel()
		_, err := s.Run(ctx, []byte(input))
		return err
	}
	wantOutput(t, s, "", "ok")
	if err := briefly("l"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("an endless loop gave %v", err)
	}
	for tries := 0; briefly("") != nil; tries++ {
		if tries > 3000 {
			t.Fatal("no case ever finishes")
		}
	}
}

func runsDrivers(t *testing.T, c Config, driver map[string][]byte) {
	inJar, inClasses := c, c
	dir, err := sandbox.TempDir(c.Level)
	must(t, err)
	defer os.RemoveAll(dir)
	inJar.Jars = []string{filepath.Join(dir, "driver.jar")}
	must(t, writeJar(inJar.Jars[0], driver))
	inClasses.Classes = maps.Clone(c.Classes)
	maps.Copy(inClasses.Classes, driver)
	if machine(t, inClasses).Runner("umpire.test.Driver").Fast != nil {
		t.Error("an untrusted class may use reflection in a warm JVM")
	}
	inClasses.Trusted = func(name string) bool { return driver[name] != nil }
	for _, c := range []Config{inJar, inClasses} {
		m := machine(t, c)
		r := m.Runner("umpire.test.Driver")
		wantOutput(t, r.Fresh, "x", "leaving, exit 9")
		must(t, m.pool.Close())
		wantOutput(t, r.Fast, "x", "leaving, exit 9")
		if got := run(t, m.Runner("sorter.Main").Fast, "x"); got.Exit != 9 {
			t.Errorf("the interceptor outlived its case: %+v", got)
		}
	}
}

func blamesNobodyForABrokenJVM(t *testing.T, c Config) {
	c.Flags = []string{"-XX:+NoSuchOption"}
	if got, err := machine(t, c).Runner("sorter.Main").Fast.Run(t.Context(), nil); err == nil {
		t.Errorf("got an outcome: %+v", got)
	}
}
