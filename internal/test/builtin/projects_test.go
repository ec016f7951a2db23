package builtin_test

import (
	"path"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// TestProjects runs the scripts in testdata/projects, which judge whole model-written projects
// and read the report. $ROOT is the checkout. They have one command more than testscript's own:
//
//	check STATUS NAME PATH [--cases N] [--rule ID]... [--set NAME=VALUE] [--faults PATTERN]
//
// It is `umpire check` in this process, which spares each check the start of a compiler. Outside a
// sweep, hints come only from the faults whose names match the pattern.
func TestProjects(t *testing.T) {
	testenv.Slow(t)
	need(t, "Java")
	testscript.Run(t, testscript.Params{
		Dir:  testenv.Path("testdata", "projects"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"check": checkProject},
		Setup: func(env *testscript.Env) error {
			env.Values["test"] = env.T()
			env.Setenv("ROOT", testenv.Path())
			return nil
		},
	})
}

func checkProject(ts *testscript.TestScript, _ bool, args []string) {
	flags := pflag.NewFlagSet("check", pflag.ContinueOnError)
	cases, rules := flags.Int("cases", fewCases, ""), flags.StringSlice("rule", nil, "")
	settings, faults := flags.StringToString("set", nil, ""), flags.String("faults", "", "")
	ts.Check(flags.Parse(args))
	status, name, project := flags.Arg(0), flags.Arg(1), ts.MkAbs(flags.Arg(2))

	a, err := builtin.Open(name, assignment.Options{Settings: *settings})
	ts.Check(err)
	a.Faults = lists.Where(a.Faults, func(f assignment.Fault) bool {
		wanted, err := path.Match(*faults, f.Name)
		ts.Check(err)
		return wanted || testenv.Sweep()
	})
	tree, err := source.Read(project)
	ts.Check(err)
	a.Placeless = true // no script reads a place, and the search for one is dear
	g := grade.New(a, tools)
	defer g.Close()
	o := grade.Options{Cases: *cases, Seed: 1, Jobs: runtime.GOMAXPROCS(0), Rules: *rules}
	r, err := g.Submission(ts.Value("test").(testing.TB).Context(), project, tree, o)
	ts.Check(err)
	_, err = ts.Stdout().Write([]byte(shown(r)))
	ts.Check(err)
	if got := strconv.Itoa(r.ExitStatus()); got != status {
		ts.Fatalf("exit status %s, want %s", got, status)
	}
}
