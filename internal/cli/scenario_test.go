package cli_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/umpire/umpire/internal/cli"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/testenv"
)

func TestMain(m *testing.M) {
	// The sandbox's agent is this binary under a name that testscript would take for a run of all tests.
	sandbox.Init()
	testscript.Main(copied{m}, map[string]func(){"umpire": cli.Main})
}

// TestScenarios runs testdata/scenarios. Besides testscript's own commands there are:
//
//	status N COMMAND...   run the command and demand exit status N
//	need PROGRAM...       skip, or under CI fail, unless the programs are installed
//	zip ZIP DIR           pack what is in the folder
//
// $ROOT is the checkout.
func TestScenarios(t *testing.T) {
	type testKey struct{}
	testscript.Run(t, testscript.Params{
		Dir:                 testenv.Path("testdata", "scenarios"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("ROOT", testenv.Path())
			// Sharing the cache spares each scenario a cold start.
			if cache, err := os.UserCacheDir(); err == nil {
				env.Setenv("XDG_CACHE_HOME", cache)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status,
			"zip":    zipFolder,
			"need": func(ts *testscript.TestScript, _ bool, programs []string) {
				for _, program := range programs {
					testenv.Need(ts.Value(testKey{}).(testing.TB), program)
				}
			},
		},
	})
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func zipFolder(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: zip ZIP DIR")
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	ts.Check(w.AddFS(os.DirFS(ts.MkAbs(args[1]))))
	ts.Check(w.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), packed.Bytes(), 0o644))
}
