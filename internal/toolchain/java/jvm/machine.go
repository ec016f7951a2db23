package jvm

import (
	"context"
	"errors"

	"github.com/umpire/umpire/internal/toolchain/build"
)

// A Machine runs the classes of one submission.
type Machine struct{}

// New prepares a Machine. It starts no JVM.
func New(context.Context, Config) (*Machine, error) { return nil, errors.ErrUnsupported }

// Runner runs the main method of a class.
func (m *Machine) Runner(string) build.Runner { return build.Runner{} }

// Close ends every process and removes every file.
func (m *Machine) Close() error { return nil }
