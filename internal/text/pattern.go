package text

import (
	"regexp"
	"sync"
)

// Pattern is regexp.MustCompile for a package's variable, put off until the first use. Every
// sandbox starts a copy of umpire, and compiling all patterns would double the cost of that.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
