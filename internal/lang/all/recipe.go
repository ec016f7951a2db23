package all

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/c"
	"github.com/umpire/umpire/internal/lang/custom"
	"github.com/umpire/umpire/internal/lang/python"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Follow gives a new set the commands and the interpreter of an assignment's recipe, and returns it.
func Follow(s *lang.Set, r lang.Recipe) *lang.Set {
	if r.Run != "" {
		s.Stored = custom.New(s.Level, r.Build, r.Run)
	}
	if r.Python.Value != "" {
		at := slices.IndexFunc(s.Toolchains, func(t lang.Toolchain) bool { return t.Language() == source.Python })
		s.Toolchains[at] = python.Only(s.Level, r.Python)
	}
	return s
}

// FindSanitizer describes what memory_safe works with at a level, or says why it does not work.
func FindSanitizer(ctx context.Context, level sandbox.Level) (string, error) {
	return c.FindSanitizer(ctx, level)
}

// Programs names the installed programs that a recipe needs: its interpreter, or what its commands
// start, also from the makefiles and scripts among the files.
func Programs(r lang.Recipe, files []source.File) []string {
	if r.Run == "" {
		return lists.Without([]string{r.Python.Value}, func(name string) bool { return name == "" })
	}
	return custom.Programs(r.Build+"\n"+r.Run, files)
}
