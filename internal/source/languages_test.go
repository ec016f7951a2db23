package source

import "testing"

func TestEveryLanguageHasWhatIsRequired(t *testing.T) {
	for _, l := range Languages() {
		if l.Name == "" || len(l.Extensions) == 0 || l.Debian == "" || l.LineComment == "" {
			t.Errorf("%q needs a Name, Extensions, Debian and a LineComment", l.Name)
		}
		if l.start == nil || l.definition == nil || l.definition().NumSubexp() == 0 {
			t.Errorf("%s needs the patterns start and definition, the second with a group for the name", l.Name)
		}
	}
}
