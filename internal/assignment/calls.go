package assignment

import (
	"errors"

	"github.com/umpire/umpire/internal/script"
)

// CallsEntry is the Entry of rules that construct objects and call their methods.
const CallsEntry = "(calls)"

func callsGenerator(*script.Function) (generator, error) { return nil, errors.ErrUnsupported }

func callsMedium() medium { return medium{} }

func admitCalls([]byte) error { return nil }
