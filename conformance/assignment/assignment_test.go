package assignment_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/conformance/assignment"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/ref/tabletennis"
)

func ExampleLoad() {
	checks, done, err := assignment.Load("table-tennis", 200)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer done()
	program := conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
		parsed, err := tabletennis.Parse(stdin)
		if err != nil {
			return err
		}
		return parsed.Report(stdout, tabletennis.Separator)
	})
	results, err := conformance.Run(context.Background(), program, checks, conformance.Options{Seed: 1})
	statuses := map[conformance.Status]bool{}
	for _, r := range results {
		statuses[r.Status] = true
	}
	fmt.Println(statuses, err)
	// Output: map[pass:true] <nil>
}

func folder(t *testing.T, rules string) string {
	dir := filepath.Join(t.TempDir(), "double")
	if err := os.CopyFS(dir, fstest.MapFS{
		"assignment.toml":    {Data: []byte("format = 1\n" + rules)},
		"checks.star":        {Data: []byte("def number(g):\n    return str(g.int(0, 99))\n")},
		"solution/double.py": {Data: []byte("print(2 * int(input()))\n")},
	}); err != nil {
		t.Fatal(err)
	}
	return dir
}

const rule = "[[rule]]\nid = %q\ntext = 'It doubles.'\ngenerate = 'number'\n"

func TestAFoldersSolutionJudges(t *testing.T) {
	testenv.Need(t, "python3")
	checks, done, err := assignment.Load(folder(t, fmt.Sprintf(rule+rule+"note = true", "double", "aside")), 20)
	if err != nil {
		t.Fatal(err)
	}
	defer done()
	squares := conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
		var n int
		_, err := fmt.Fscan(stdin, &n)
		fmt.Fprintln(stdout, n*n)
		return err
	})
	results, err := conformance.Run(t.Context(), squares, checks, conformance.Options{})
	if err != nil || len(results) != 1 || results[0].Status != conformance.Fail || results[0].Failure.Want != "2" {
		t.Errorf("got %+v, %v; want the one rule to fail on 1", results, err)
	}
}

func TestWhatNoSubjectCanTakeIsAnError(t *testing.T) {
	for name, want := range map[string]string{
		"table-tenis": "table-tennis",
		folder(t, fmt.Sprintf("prompts = 'free'\n"+rule, "double")): "rule double of double needs more",
		folder(t, fmt.Sprintf(rule+"note = true", "aside")):         "has no rule on standard input",
	} {
		if _, _, err := assignment.Load(name, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
