//go:build !linux

package trace

import (
	"errors"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// AFL drives no command on this system.
func AFL(func(string) ([]string, bool), proc.Limits, conformance.Subject) (*Program, error) {
	return nil, errors.New("the fork server of AFL++ is driven on Linux alone")
}
