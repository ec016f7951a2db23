package calls

import (
	"errors"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/source"
)

func forC(l *source.Language, _, _ []source.File) (*form.Form, error) {
	return nil, errors.New("calls cannot be made in " + l.Name)
}
