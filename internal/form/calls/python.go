package calls

import (
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/source"
)

func forPython(_, _ []source.File) *form.Form {
	return language{Dialect: snippet.Python, generator: generator}.form()
}
