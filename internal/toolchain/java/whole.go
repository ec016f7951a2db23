package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/toolchain/build"
)

// shortfall says what a partial build lacks of the classes that were asked for.
func (b *builder) shortfall(roots []*unit, failed map[*unit][]problem) error {
	var told []string
	for _, name := range b.Classes {
		if b.wanted[name] == nil {
			told = append(told, fmt.Sprintf("the submission has no class %s", name))
		}
	}
	for _, u := range where(roots, isSubmitted) {
		if len(failed[u]) > 0 && !slices.Contains(told, words(failed[u], false)) {
			told = append(told, words(failed[u], false))
		}
	}
	if len(told) == 0 {
		return nil
	}
	return &build.UnbuiltError{Words: strings.Join(told, "\n")}
}

// Whole returns an *UnbuiltError if a class that was asked for does not compile, or is
// missing, even if a provided one stands in for it.
func (p *Program) Whole() error { return p.shortfall }
