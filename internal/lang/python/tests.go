package python

import (
	"context"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

var (
	//go:embed tests.py
	testsSource []byte
	//go:embed tests_imports.py
	testsImportsSource []byte
)

// loadTime is for the libraries that the tests import.
const loadTime = 10 * time.Second

// offerTests adds the entry that runs the assignment's unit tests, through tests.py.
func (s stage) offerTests(x *lang.Extended) {
	tests := testFiles(s.request.Needs.Tests)
	if len(tests) == 0 {
		return
	}
	files := s.testFolder(tests)
	runner := &suite.Runner{
		Pool: sandbox.NewPool(s.config, files), Limits: s.request.Limits.OrDefault(), Load: loadTime,
	}
	runner.Driver = func(ctx context.Context, file string) ([]string, error) {
		argv := []string{s.python.Executable, filepath.Join(s.tools, "tests.py"), file, "unittest"}
		if tests.wantPytest(file) {
			argv[3] = pytest
			if slices.Contains(s.python.lacks(ctx, tests.libraries()), pytest) {
				return nil, missingForTests(s.python, pytest)
			}
		}
		in, out := sandbox.ServerPaths()
		return append(argv, in, out), nil
	}
	runner.Excuse = func(ctx context.Context, message string) error {
		first, _, _ := strings.Cut(message, "\n")
		for _, name := range s.python.lacks(ctx, tests.libraries()) {
			if first == "ModuleNotFoundError: No module named '"+name+"'" {
				return missingForTests(s.python, name)
			}
		}
		return s.excuse(ctx, conformance.Outcome{Exit: 1, Stderr: []byte(first)})
	}
	// The tests are only in the boxes of this pool, where no other entry can read them.
	err := build.Install(s.tools, source.File{Path: "tests.py", Data: testsSource},
		source.File{Path: "umpire_imports.py", Data: testsImportsSource})
	x.Ends = append(x.Ends, runner.Pool.Close)
	x.Openers[lang.Tests] = func(context.Context, lang.Entry) (lang.Runners, error) {
		return lang.Runners{Fresh: runner}, err
	}
}
