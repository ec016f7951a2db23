package sandbox

import (
	"errors"
	"strings"
	"testing"
)

func TestChoose(t *testing.T) {
	from := func(first Level) func(Level) error {
		return func(l Level) error {
			if l < first {
				return errors.New("no " + l.String())
			}
			return nil
		}
	}
	for _, c := range []struct {
		forced      string
		first, want Level
		words       string
	}{
		{"", Namespaces, Namespaces, ""},
		{"", Landlock, Landlock, ""},
		{"user", Namespaces, User, ""},
		{"", User + 1, None, "no landlock"},
		{"namespaces", Landlock, None, "no namespaces"},
		{"none", Namespaces, None, "set it to"},
	} {
		got, err := choose(c.forced, from(c.first))
		if got != c.want || (err != nil) != (c.words != "") {
			t.Errorf("%+v: got %v, %v", c, got, err)
		} else if err != nil &&
			(!strings.Contains(err.Error(), c.words) || !strings.Contains(err.Error(), "--no-sandbox")) {
			t.Errorf("%+v: unhelpful error %q", c, err)
		}
	}
}
