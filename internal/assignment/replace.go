package assignment

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/toolchain/build"
)

type replaceTable struct {
	Class string `toml:"class"`
	Name  string `toml:"name"`
	With  string `toml:"with"`
}

var javaName = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

func (l *loader) readReplacements() error {
	for i, r := range l.Java.Replace {
		at := fmt.Sprintf("java.replace.%d.", i)
		switch {
		case len(l.a.Java.Harness) == 0:
			return l.errorf(at+"class", "only a harness sees a replacement; add one in harness/, or remove this table")
		case !slices.Contains(l.Java.Classes, r.Class):
			return l.errorf(at+"class", "class %q is not among [java] classes; %s", r.Class, oneOf(r.Class, l.Java.Classes))
		case !javaName.MatchString(r.Name):
			return l.errorf(at+"name", `name must be that of a method or a variable, like name = "shuffle"`)
		case strings.Count(r.With, build.Original) != 1 || strings.ContainsAny(r.With, "\r\n"):
			return l.errorf(at+"with", `with must be one line of Java that has %s once, like "Tests.size(%[1]s)"`, build.Original)
		}
		l.a.Java.Replace = append(l.a.Java.Replace, build.Replacement(r))
	}
	return nil
}
