package acceptance

import (
	"archive/zip"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/umpire/umpire/internal/test/testenv"
)

// TestScenarios runs testdata/scenarios, with the commands of scriptCommands.
//
// $ROOT is the checkout, and $UNHINTED holds the built-in assignments without their faults.
func TestScenarios(t *testing.T) {
	t.Parallel()
	dependOnSources(t)
	testscript.Run(t, testscript.Params{
		Dir:                 testenv.Path("testdata", "scenarios"),
		RequireExplicitExec: true,
		Cmds:                scriptCommands(),
		Setup: func(env *testscript.Env) error {
			env.Values["test"] = env.T()
			env.Setenv("ROOT", testenv.Path())
			env.Setenv("UNHINTED", unhinted)
			env.Setenv("GOMAXPROCS", os.Getenv("GOMAXPROCS"))
			// Sharing the cache spares each scenario a cold start.
			if cache, err := os.UserCacheDir(); err == nil {
				env.Setenv("XDG_CACHE_HOME", cache)
			}
			// A scenario has no home folder, which is where rustup keeps its compilers.
			if home, err := os.UserHomeDir(); err == nil {
				env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
			}
			return nil
		},
	})
}

// dependOnSources lists the folders that umpire is built from, so that `go test` sees a change
// in them and does not reuse its last result.
func dependOnSources(t *testing.T) {
	for _, dir := range []string{"cmd", "internal"} {
		visit := func(_ string, _ fs.DirEntry, err error) error { return err }
		if err := filepath.WalkDir(testenv.Path(dir), visit); err != nil {
			t.Fatal(err)
		}
	}
}

// scriptCommands are what scripts have besides testscript's own commands:
//
//	status N COMMAND...   run the command and demand exit status N
//	need PROGRAM...       skip, or under CI fail, unless the programs are installed; always skip under -short
//	zip ZIP DIR           pack what is in the folder
//	afternoon DIR         review the demo's class in a browser, as in review_test.go
func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	return map[string]func(*testscript.TestScript, bool, []string){
		"status": func(ts *testscript.TestScript, negated bool, args []string) {
			if negated || len(args) < 2 {
				ts.Fatalf("usage: status N COMMAND...")
			}
			wantStatus(ts, args[0], args[1:]...)
		},
		"need": func(ts *testscript.TestScript, _ bool, programs []string) {
			for _, program := range programs {
				testenv.Need(ts.Value("test").(testing.TB), program)
			}
		},
		"afternoon": func(ts *testscript.TestScript, _ bool, args []string) {
			reviewForAnAfternoon(ts.Value("test").(testing.TB), ts.MkAbs(args[0]))
		},
		"zip": func(ts *testscript.TestScript, negated bool, args []string) {
			if negated || len(args) != 2 {
				ts.Fatalf("usage: zip ZIP DIR")
			}
			file, err := os.Create(ts.MkAbs(args[0]))
			ts.Check(err)
			archive := zip.NewWriter(file)
			ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
		},
	}
}

func wantStatus(ts *testscript.TestScript, want string, argv ...string) {
	got, err := 0, ts.Exec(argv[0], argv[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}
