package report

import (
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// Line makes anyone's text one short line that neither a terminal nor a CI system obeys.
func Line(s string) string {
	return inert(text.Safe(text.Clip(strings.ReplaceAll(s, "\n", " "), maxLineBytes)))
}
