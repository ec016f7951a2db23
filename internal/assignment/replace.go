package assignment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/text"
)

type replaceTable struct {
	Class string `toml:"class"`
	Name  string `toml:"name"`
	With  string `toml:"with"`
}

func (l *loader) readReplacements() error {
	for i, r := range l.Java.Replace {
		at := fmt.Sprintf("java.replace.%d.", i)
		switch {
		case len(l.a.Needs.Harness) == 0:
			return l.errorf(at+"class", "only a harness sees a replacement; add one in harness/, or remove this table")
		case !slices.Contains(l.Java.Classes, r.Class):
			return l.errorf(at+"class", "class %q is not among [java] classes; %s",
				r.Class, text.OneOf(r.Class, l.Java.Classes))
		case !simpleName().MatchString(r.Name):
			return l.errorf(at+"name", `name must be that of a method or a variable, like name = "shuffle"`)
		case strings.Count(r.With, lang.Original) != 1 || strings.ContainsAny(r.With, "\r\n"):
			return l.errorf(at+"with", `with must be one line of Java that has %s once, like "Tests.size(%[1]s)"`,
				lang.Original)
		}
		l.a.Needs.Replace = append(l.a.Needs.Replace, lang.Replacement(r))
	}
	return nil
}
