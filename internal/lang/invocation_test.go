package lang_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
)

func TestBracesStandForTheInputExceptInCode(t *testing.T) {
	for command, want := range map[string]string{
		"p|{}|--in={}":                      "p|a $1|--in=a $1",
		`bash|-c|p <{} && q "{}"; x{y} ${}`: `bash|-c|p <'a $1' && q 'a $1'; x{y} ${}`,
		"python3|-c|d={}":                   "",
		"awk|END {}":                        "",
		"p|f({}":                            "",
	} {
		with, found := lang.WithInputFile(strings.Split(command, "|"), "a $1")
		if got := strings.Join(with, "|"); found != (want != "") || found && got != want || !found && got != command {
			t.Errorf("%s became %s, %v", command, got, found)
		}
	}
}
