package report

import "github.com/umpire/umpire/internal/result"

// Caption names the first characters in which a Failure's Want and Got differ. It is empty
// if anyone can tell them apart.
func Caption(want, got string) string {
	if !bothHaveText(want, got) {
		return ""
	}
	return differ(want, got).caption()
}

// Window cuts two long lines down to the neighbourhood of their first difference.
func Window(want, got string) (string, string) {
	d := differ(want, got).window()
	return d.common + d.want, d.common + d.got
}

// SameEvidence reports whether one explanation does for both rules.
func SameEvidence(a, b result.Rule) bool { return sameEvidence(ruleEntry(a), ruleEntry(b)) }

// Flaky reports whether the rule is not judged because its failure did not repeat.
func Flaky(rule result.Rule) bool { return ruleState(rule) == flaky }
