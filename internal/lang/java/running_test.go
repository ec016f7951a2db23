package java

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// shouter is a harness that puts the program's output in capitals, between words of its own.
const shouter = `import java.io.*;
public class Shouter { public static void main(String[] args) throws Exception {
    PrintStream real = System.out;
    var captured = new ByteArrayOutputStream();
    real.print("begin ");
    System.setOut(new PrintStream(captured));
    Main.f();
    System.setOut(real);
    System.out.print(captured.toString().toUpperCase() + " end");
} }`

// plain is a harness that shares its output with the program.
const plain = `public class Plain { public static void main(String[] args) throws Exception {
    System.out.print("begin "); Main.f(); System.out.print(" end");
} }`

func TestRunning(t *testing.T) {
	testenv.Need(t, "javac")
	level, _ := sandbox.Best() // our own programs may run without one
	testenv.Slow(t)
	jdks := jdk.Installed()
	if !testenv.Sweep() {
		jdks = jdks[:1]
	}
	for _, j := range jdks {
		t.Run(j.Version, func(t *testing.T) {
			language := With(j, level)
			defer language.Close()
			t.Run("streams", func(t *testing.T) { checkStreams(t, language) })
			t.Run("memory", func(t *testing.T) { checkMemory(t, language) })
			t.Run("forged failure", func(t *testing.T) { checkForgedFailure(t, language) })
			t.Run("vary", func(t *testing.T) { checkVary(t, language) })
			t.Run("provided jar", func(t *testing.T) { checkProvidedJar(t, language) })
		})
	}
}

func withMain(body, members string) lang.Request {
	r := oneFile("import java.io.*; public class Main {"+members+
		"public static void main(String[] args) throws Exception {"+body+"} }", false)
	r.Limits = proc.Limits{Time: time.Minute, Memory: 512 << 20}
	return r
}

func built(t *testing.T, language lang.Toolchain, r lang.Request) *program {
	t.Helper()
	p, err := language.Build(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p.(*program)
}

// outcomes are those of a fresh JVM, and of a warm one if the program gets one.
func outcomes(t *testing.T, p *program, entry string) (all []conformance.Outcome) {
	t.Helper()
	runner, err := p.Open(t.Context(), entryOf(entry))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []conformance.Subject{runner.Fresh, runner.Fast} {
		if s == nil {
			continue
		}
		got, err := s.Run(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, got)
	}
	return all
}

func wantPrinted(t *testing.T, p *program, entry, want string) {
	t.Helper()
	for _, got := range outcomes(t, p, entry) {
		if string(got.Stdout) != want || got.Abort != "" {
			t.Errorf("%s printed %.200q, want %.200q; %s %.500s", entry, got.Stdout, want, got.Detail, got.Stderr)
		}
	}
}

func checkStreams(t *testing.T, language lang.Toolchain) {
	bodies := map[string]string{
		"abc": `System.out.print("abc"); System.out.close(); System.setOut(System.err);`,
	}
	if runtime.GOOS != "windows" {
		bodies["abc"+strings.Repeat("d", 100_000)+"e"] = `System.out.print("a");
			try (var device = new FileOutputStream("/dev/stdout")) { device.write('b'); }
			new ProcessBuilder("/bin/sh", "-c", "printf c").inheritIO().start().waitFor();
			System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out)));
			System.out.print("d".repeat(100000));
			Thread.currentThread().interrupt();
			System.out.print("e");
			System.out.close();`
	}
	for printed, body := range bodies {
		r := withMain("", "static void f() throws Exception {"+body+"}")
		r.Needs.Harness = []source.File{
			{Path: "Shouter.java", Data: []byte(shouter)}, {Path: "Plain.java", Data: []byte(plain)},
		}
		p := built(t, language, r)
		wantPrinted(t, p, "Shouter", "begin "+strings.ToUpper(printed)+" end")
		wantPrinted(t, p, "Plain", "begin "+printed+" end")
	}
}

func checkMemory(t *testing.T, language lang.Toolchain) {
	r := withMain(`System.out.print(new byte[500 << 20].length >> 20);
		try { System.out.print(new byte[600 << 20].length); } catch (OutOfMemoryError e) { System.out.print(" full "); }
		System.out.print(depth(1000000) + " " + Runtime.getRuntime().availableProcessors());`,
		`static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }`)
	wantPrinted(t, built(t, language, r), "", "500 full 1000000 2")
}

func checkForgedFailure(t *testing.T, language lang.Toolchain) {
	r := withMain(`System.err.println("Error occurred during initialization of VM"); System.exit(1);`, "")
	if got := outcomes(t, built(t, language, r), "")[0]; got.Exit != 1 {
		t.Errorf("got %+v", got)
	}
}

func checkVary(t *testing.T, language lang.Toolchain) {
	r := withMain(`System.out.print(new Object().hashCode());`, "")
	r.Fresh = true
	usual := outcomes(t, built(t, language, r), "")[0].Stdout
	r.Vary = 1
	if varied := outcomes(t, built(t, language, r), "")[0].Stdout; len(varied) == 0 || bytes.Equal(usual, varied) {
		t.Errorf("the hash codes are %q and %q", usual, varied)
	}
}

func checkProvidedJar(t *testing.T, language lang.Toolchain) {
	const code = `package acm.util;
		public class Main { public static void main(String[] args) { System.out.print("lent"); } }`
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	entry, err := w.Create("acm/util/Main.class")
	if err == nil {
		_, err = entry.Write(built(t, language, oneFile(code, false)).own.classes["acm.util.Main"])
	}
	if err != nil || w.Close() != nil {
		t.Fatal("cannot make the jar: ", err)
	}
	r := withMain("acm.util.Main.main(args);", "")
	r.Provided = []source.File{{Path: "acm.jar", Data: jar.Bytes()}}
	wantPrinted(t, built(t, language, r), "", "lent")
}

func TestOnlyTheAssignmentsOwnProgramsShareAJVM(t *testing.T) {
	testenv.Need(t, "javac")
	testenv.Slow(t)
	language := New(sandbox.None)
	defer language.Close()
	// The JDK keeps one object for each small number, and its hash is drawn when that is first asked for.
	const draws = "for (int i = 0; i < %d; i++) new Object().hashCode(); " +
		"System.out.print(System.identityHashCode(Integer.valueOf(7)));"
	var seen []string
	for i, own := range []bool{true, true, false, false, true} {
		r := withMain(fmt.Sprintf(draws, 100*i), "")
		r.Own = own
		p, err := language.Build(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		runners, err := p.Open(t.Context(), lang.Entry{})
		if err != nil {
			t.Fatal(err)
		}
		got, err := runners.Fast.Run(t.Context(), nil)
		if err := errors.Join(err, p.Close()); err != nil {
			t.Fatal(err)
		}
		seen = append(seen, string(got.Stdout))
	}
	if seen[0] != seen[1] || seen[0] != seen[4] || len(lists.Set(seen)) != 3 {
		t.Errorf("the JVMs were %q; want one for the first two and the last, and one for each student", seen)
	}
}

func TestNewestJDKIsTried(t *testing.T) {
	testenv.Need(t, "javac")
	testenv.Slow(t)
	jdks := jdk.Installed()
	oldest, newest := jdks[0], jdks[len(jdks)-1]
	t.Setenv("JAVA_HOME", oldest.Home)
	language := New(sandbox.None)
	defer language.Close()

	_, err := language.Build(t.Context(), withMain("nope();", ""))
	fixture{}.checkError(t, err, true, "1 error ("+describe(oldest)+")")

	r := withMain("System.out.print(java.util.List.of(1, 2).getLast());", "")
	if newest.Major < 21 {
		_, err := language.Build(t.Context(), r)
		fixture{}.checkError(t, err, false, "JDK 25", "install it with")
		return
	}
	p := built(t, language, r)
	wantPrinted(t, p, "", "2")
	isNamed := func(repair string) bool { return strings.Contains(repair, describe(newest)) }
	if oldest.Major < 21 &&
		(p.Info().Toolchain != describe(newest) || !slices.ContainsFunc(p.Info().Repairs, isNamed)) {
		t.Errorf("built with %s, and repairs %q", p.Info().Toolchain, p.Info().Repairs)
	}
}
