package acceptance

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/spec"
)

const (
	// defaultCases is what a user gets without --cases.
	defaultCases = 1000
	// patience only keeps a hung command from hanging the tests; it measures nothing.
	patience = 5 * time.Minute
)

// These are set by TestMain.
var (
	// binary is the one umpire that all tests run, so that they share its cache.
	binary string
	// unhinted holds a copy of each built-in assignment without its faults and places. Those are the
	// dearest part of checking a wrong program, and of no use to a test that reads no hint.
	unhinted string
	// usersPath is PATH as it was given to the tests.
	usersPath = os.Getenv("PATH")
)

func TestMain(m *testing.M) {
	sandbox.Init()
	debug.SetGCPercent(400) // cases make much garbage beside a tiny heap
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "umpire-acceptance-")
	if err != nil {
		return err
	}
	binary, unhinted = executable(dir, "umpire"), filepath.Join(dir, "unhinted")
	err = errors.Join(buildUmpire(binary).Run(), copyUnhinted(), setPath(dir))
	if err == nil {
		err = useOneJob()
	}
	if err == nil {
		m.Run()
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// buildUmpire makes a static executable, as for a release, unless the tests are looking for races.
func buildUmpire(path string, flags ...string) *exec.Cmd {
	cgo := "CGO_ENABLED=0"
	if seeksRaces() {
		cgo, flags = "CGO_ENABLED=1", append(flags, "-race")
	}
	args := slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", path}, flags)
	build := exec.Command("go", append(args, "./cmd/umpire")...)
	build.Dir, build.Env, build.Stderr = testenv.Path(), append(os.Environ(), cgo), os.Stderr
	return build
}

// useOneJob makes one job the default of each umpire that is started. The tests run side by side
// already, and each further job is another interpreter to start. Those about jobs give --jobs.
func useOneJob() error {
	flag.Parse()
	if testenv.Sweep() || seeksRaces() || flag.Lookup("test.bench").Value.String() != "" {
		return nil
	}
	return os.Setenv("GOMAXPROCS", "1")
}

func seeksRaces() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func copyUnhinted() error {
	err := os.CopyFS(unhinted, spec.FS)
	for _, name := range builtin.Names() {
		dir := filepath.Join(unhinted, name)
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "faults")), turnPlacesOff(dir))
	}
	return err
}

func turnPlacesOff(assignment string) error {
	path := filepath.Join(assignment, "assignment.toml")
	manifest, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append([]byte("places = false\n"), manifest...), 0o644)
}

// setPath puts umpire on PATH. It also puts the system's Python before a version manager's, whose
// shim costs more than most checks do. The tests of the sandbox and of the toolchain use both.
func setPath(dir string) error {
	const python = "/usr/bin/python3"
	if _, err := os.Stat(python); err == nil && runtime.GOOS == "linux" {
		if err := os.Symlink(python, filepath.Join(dir, "python3")); err != nil {
			return err
		}
	}
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+usersPath)
}

// tableTennisFor names the assignment. A benchmark pays for the hints, as a user does.
func tableTennisFor(t testing.TB) string {
	if _, isBenchmark := t.(*testing.B); isBenchmark {
		return "table-tennis"
	}
	return filepath.Join(unhinted, "table-tennis")
}

func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// seeds is one seed, or twenty in a sweep.
func seeds() []int {
	all := []int{1}
	for testenv.Sweep() && len(all) < 20 {
		all = append(all, len(all)+1)
	}
	return all
}

// A process is a command that was started. Its output is complete after wait.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
}

// start runs argv in an empty folder of its own.
func start(t testing.TB, stdin string, argv ...string) *process {
	t.Helper()
	return startWithin(t, patience, stdin, argv...)
}

func startWithin(t testing.TB, limit time.Duration, stdin string, argv ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	p := &process{cmd: exec.CommandContext(ctx, argv[0], argv[1:]...)}
	p.cmd.Dir, p.cmd.WaitDelay = t.TempDir(), 10*time.Second
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(stdin), &p.stdout, &p.stderr
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) wait(t testing.TB) *process {
	t.Helper()
	var exit *exec.ExitError
	if err := p.cmd.Wait(); err != nil && !errors.As(err, &exit) {
		t.Fatalf("%v\n%s", err, p)
	}
	return p
}

func (p *process) wantExit(t testing.TB, want int) *process {
	t.Helper()
	if p.cmd.ProcessState.ExitCode() != want {
		t.Fatalf("want exit status %d\n%s", want, p)
	}
	return p
}

// result decodes the output of --format json.
func (p *process) result(t testing.TB) result.Result {
	t.Helper()
	var r result.Result
	if err := json.Unmarshal(p.stdout.Bytes(), &r); err != nil {
		t.Fatalf("the output is no result: %v\n%s", err, p)
	}
	return r
}

// wantVerdict returns the result if it has this verdict and the exit status that goes with it.
func (p *process) wantVerdict(t testing.TB, want string) result.Result {
	t.Helper()
	r := p.result(t)
	if r.Verdict != want {
		t.Fatalf("verdict %s, want %s\n%s", r.Verdict, want, p)
	}
	p.wantExit(t, map[string]int{result.Pass: 0, result.Fail: 1, result.Unbuilt: 1, result.NotJudged: 2}[want])
	return r
}

func (p *process) String() string {
	return fmt.Sprintf("%s: %s\nstdout: %.6000s\nstderr: %.2000s", p.cmd, p.cmd.ProcessState, &p.stdout, &p.stderr)
}

// output runs a command that must succeed.
func output(t testing.TB, stdin string, argv ...string) string {
	t.Helper()
	return start(t, stdin, argv...).wait(t).wantExit(t, 0).stdout.String()
}

func umpire(t testing.TB, args ...string) *process {
	t.Helper()
	return start(t, "", append([]string{binary}, args...)...).wait(t)
}

// A check is one use of `umpire check --format json` on a command, with table tennis.
type check struct {
	command     []string
	seed, cases int
	flags       []string
}

func (c check) start(t testing.TB) *process {
	t.Helper()
	argv := []string{
		binary, "check", tableTennisFor(t), "--format", "json", "--seed", fmt.Sprint(c.seed), "--cases",
		fmt.Sprint(c.cases),
	}
	return start(t, "", slices.Concat(argv, c.flags, []string{"--"}, c.command)...)
}

func (c check) run(t testing.TB) *process {
	t.Helper()
	return c.start(t).wait(t)
}

// rulesWith returns the rules of one status, and fails the test if there is none.
func rulesWith(t testing.TB, r result.Result, status string) []result.Rule {
	t.Helper()
	rules := lists.Where(r.Rules, func(rule result.Rule) bool { return rule.Status == status })
	if len(rules) == 0 {
		t.Fatalf("no rule has status %s: %+v", status, r.Rules)
	}
	return rules
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// glob returns the matching files, of which there must be some.
func glob(t testing.TB, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s (%v)", pattern, dir, err)
	}
	return paths
}

// sample returns all the programs in a sweep, and otherwise one in every few.
func sample[T any](programs []T, few int) (chosen []T) {
	for i, program := range programs {
		if i%few == 0 || testenv.Sweep() {
			chosen = append(chosen, program)
		}
	}
	return chosen
}
