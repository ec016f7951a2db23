package pages

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
)

func TestACheckThatWasSkippedForEveryoneHeadsTheClassPage(t *testing.T) {
	const cure = "give the starter code with --set starter=FOLDER"
	skipped := func(id string) result.Standing {
		return standing(id, id, rule("a", 1, nil), unjudgedRule("main", 0, cure))
	}
	for heads, other := range map[bool]result.Standing{
		true: skipped("t"), false: standing("t", "t", rule("a", 1, nil), rule("main", 0, nil)),
	} {
		page := classPage(t, testClass(), []result.Standing{skipped("s"), other})
		_, first, _ := strings.Cut(page, `id="first"`)
		first, _, _ = strings.Cut(first, "</section>")
		if strings.Contains(first, cure) != heads || strings.Count(page, cure) != 1 {
			t.Errorf("want the cure once, and at the top: %v\n%s", heads, page)
		}
	}
}

func TestAPageSaysWhatIsStillToCome(t *testing.T) {
	provisional := standing("s", "S", rule("a", 1, nil))
	provisional.Mark.Pending = []string{"manual points (up to 5)", "hours late"}
	damaged := standing("s", "S", unjudgedRule("a", 1, ""))
	damaged.Result.Problem = "/home/instructor/work.zip is damaged; ask for it again"
	for want, s := range map[string]result.Standing{
		"Still to come: manual points (up to 5) and hours late.": provisional,
		"The reason: work.zip is damaged.":                       damaged,
		"Rule wording: the check could not be carried out":       mixedClass()[3],
		"have not been run on your latest submission":            mixedClass()[4],
	} {
		page := feedbackPage(t, testClass(), s)
		if !strings.Contains(page, want) || strings.Contains(page, "/home/") ||
			strings.Contains(page, "No mark yet") == s.Mark.Given {
			t.Errorf("want %q, no path, and no mark unless one is given:\n%s", want, page)
		}
	}
}
