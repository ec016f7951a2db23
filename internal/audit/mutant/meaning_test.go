package mutant

import (
	"testing"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

func TestOnlyExitStatusesAreTakenForSuch(t *testing.T) {
	for _, c := range []struct {
		path, code string
		statuses   int
	}{
		{"a.c", "int main(void) { return 0; }", 2},
		{"a.c", "int zero(void) { return 0; }", 0},
		{"a.c", "int main(void) { exit(-1); }", 3},
		{"a.c", "int main(void) { return 1 / n; }", 0},
		{"A.java", "class A { void f() { System.exit(2); } }", 2},
		{"a.py", "def main():\n    return 1\nsys.exit(main())\n", 2},
		{"a.py", "def main():\n    return 1\nprint(main())\n", 0},
		{"a.py", "car.exit(3)\n", 0},
	} {
		all := All(&source.Tree{Files: []source.File{{Path: c.path, Data: []byte(c.code)}}}, nil)
		found := lists.Where(all, func(m Mutant) bool { _, _, ok := m.Status(); return ok })
		if len(found) != c.statuses {
			t.Errorf("%s: %d of %d mutants change only the status, want %d", c.code, len(found), len(all), c.statuses)
		}
	}
}
