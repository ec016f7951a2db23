package assignment

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// suggest is the cure for a wrong name: the nearest right one, or else the fallback.
func suggest(wrong string, right []string, fallback string) string {
	if nearest := text.Nearest(wrong, right); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fallback
}

func oneOf(wrong string, right []string) string {
	if len(right) == 0 {
		return "there are none"
	}
	return suggest(wrong, right, "use one of: "+strings.Join(right, ", "))
}
