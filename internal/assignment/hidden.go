package assignment

import (
	"slices"

	"github.com/umpire/umpire/internal/result"
)

// Hides reports whether a rule's failure, which may be nil, is kept from students. An open rule that runs all the
// samples would give away those of a hidden rule, so of two rules that run a sample, the one with fewer decides.
func (a *Assignment) Hides(rule Rule, f *result.Failure) bool {
	return rule.Hidden || f != nil && slices.ContainsFunc(a.Rules, func(secret Rule) bool {
		input := []byte(f.Input)
		opens := func(r Rule) bool { return !r.Hidden && r.IsSample(input) && len(r.Samples) < len(secret.Samples) }
		return secret.Hidden && secret.IsSample(input) && !slices.ContainsFunc(a.Rules, opens)
	})
}
