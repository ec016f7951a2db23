package lang

import (
	"context"
	"errors"
	"fmt"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A Recipe is what an assignment says of how its programs are built.
type Recipe struct {
	// C and CPP are options for the compilers, of one word each.
	C, CPP Setting[[]string]
	// Python names the only interpreter to use, or is its absolute path.
	Python Setting[string]
	// Run, if set, is the shell command that starts a program of any language, after Build.
	Build, Run string
}

// A Setting is a value that only a toolchain can find fault with.
type Setting[T any] struct {
	Value T
	// Place is the file and line at which it is written, or "" if it is not.
	Place string
}

// ErrRecipe is wrapped by the error for a Setting that does not work on this machine.
var ErrRecipe = errors.New("this setting does not work")

// Faulty returns the error that blames the setting.
func (s Setting[T]) Faulty(why string) error {
	return fmt.Errorf("%s: %w: %s", s.Place, ErrRecipe, why)
}

// TryRecipe builds an empty program with each setting of the request's recipe, and returns an error that
// wraps ErrRecipe, or nil. Of a setting that nothing would use, it warns.
func (s *Set) TryRecipe(ctx context.Context, r Request) (warnings []string, _ error) {
	const emptyC = "int main(void) { return 0; }\n"
	for _, trial := range []struct{ place, file, code string }{
		{r.Recipe.C.Place, "empty.c", emptyC},
		{r.Recipe.CPP.Place, "empty.cpp", emptyC},
		{r.Recipe.Python.Place, "empty.py", "pass\n"},
	} {
		if trial.place == "" {
			continue
		} else if r.Recipe.Run != "" {
			warnings = append(warnings, trial.place+": this is not used, since [commands] alone say how to build")
			continue
		}
		empty := Request{Tree: &source.Tree{Files: []source.File{{Path: trial.file, Data: []byte(trial.code)}}}}
		empty.Recipe, empty.Provided = r.Recipe, lists.Where(r.Provided, isSupport)
		program, err := s.Build(ctx, empty)
		if errors.Is(err, ErrRecipe) {
			return nil, err
		} else if err == nil {
			_ = program.Close()
		}
	}
	return warnings, nil
}

// isSupport reports whether a file is one that an option may name, such as a header or a library.
func isSupport(f source.File) bool { return source.Of(f.Path) == nil || source.IsHeader(f.Path) }
