package rust

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/langtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

// The programs in this file are model-written.
const (
	read = "pub fn read() -> u8 { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); " +
		"s.trim().parse().unwrap() }\n"
	twice    = "pub fn twice(n: u8) -> u8 { 2 * n }\n"
	calls    = "mod twice;\nfn main() { println!(\"{}\", twice::twice(read())); }\n" + read
	manifest = "-- Cargo.toml --\n[package]\nname = \"my-work\"\nedition = \"2021\"\n" +
		"[dependencies]\nsome-crate = \"1\"\n"
)

func TestSubmissions(t *testing.T) {
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "a package with a library", Repair: "Took src/util.rs for src/Util.rs",
			Files: manifest + "-- src/main.rs --\n#![deny(warnings)]\nmod Util;\n" +
				"fn main() { println!(\"{}\", Util::twice(my_work::io::read())); }\n-- src/util.rs --\n" + twice +
				"-- src/lib.rs --\npub mod io;\n-- src/io/mod.rs --\n" + read + "-- src/bin/try.rs --\nfn main() {}\n"},
		{Name: "an old edition without Cargo.toml", Main: "main.rs", Repair: "Renamed homework.rs to twice.rs",
			Files: "-- provided/main.rs --\n" + calls +
				"-- homework.rs --\npub fn twice(async: u8) -> u8 { 2 * async }\n"},
		{Name: "a missing module", Files: manifest + "-- src/main.rs --\n" + calls, Unbuilt: "--> src/main.rs:1"},
		{Name: "a crate", Error: "the crate some_crate",
			Files: manifest + "-- src/main.rs --\nfn main() { some_crate::run(); }\n"},
	})
}

func TestCrashes(t *testing.T) {
	r := langtest.Request("-- my work.rs --\n" + read +
		"fn deep(n: u8) -> u8 { let a = [n; 9999]; print!(\"{:.0}\", format!(\"{:p}\", &a)); deep(n) ^ a[9] }\n" +
		"fn main() { match read() {\n0 => print!(\"{}\", deep(0)),\n" +
		"1 => print!(\"{:p}\", vec![1u8; 1 << 60].as_ptr()),\nn => print!(\"{}\", n + 200) } }\n")
	r.Limits = proc.Limits{Time: time.Minute, Memory: 64 << 20}
	program := langtest.Runner(t, langtest.Open(t, New(langtest.Level(t))), r)
	for input, want := range map[string][]string{
		"0":  {"stack overflow", "signal SIGSEGV"}, // Rust can tell only where it may read /proc
		"1":  {"memory allocation of 1152921504606846976 bytes failed"},
		"56": {"panicked: attempt to add with overflow at my work.rs:6"},
	} {
		got, err := program.Fresh.Run(t.Context(), []byte(input))
		if err != nil || got.Abort != conformance.Crash || !slices.Contains(want, got.Detail) {
			t.Errorf("%s: got %s (%s), %v; want %q", input, got.Abort, got.Detail, err, want)
		}
	}
}

func TestAnOldCompilerIsNotTheStudentsFault(t *testing.T) {
	const mistake = "error[E0308]: mismatched types"
	for _, c := range []struct {
		minor               int
		cargo, words, needs string
	}{
		{63, "", mistake, ""},
		{63, `edition = "2024"`, mistake, "Rust 1.85 "},
		{85, `edition = "2024"`, mistake, ""},
		{63, `rust-version = "1.70.0"`, mistake, "Rust 1.70 "},
		{63, "", "error[E0658]: `let...else` statements are unstable", "a Rust that allows"},
		{63, "", "error[E0599]: no method named `is_none_or` found for enum `Option`", "Rust 1.82 "},
	} {
		p, err := newProject(langtest.Request("-- Cargo.toml --\n[package]\n" + c.cargo + "\n-- src/main.rs --\n"))
		if err != nil {
			t.Fatal(err)
		}
		err = (&compiler{minor: c.minor}).tooOld(p, c.words)
		if (err != nil) != (c.needs != "") || err != nil && !strings.HasPrefix(err.Error(), c.needs) {
			t.Errorf("%s, %s: got %v, want %q", c.cargo, c.words, err, c.needs)
		}
	}
}
