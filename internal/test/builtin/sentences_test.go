package builtin_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/form"
)

func ruleOf(t *testing.T, name, id string) assignment.Rule {
	t.Helper()
	a, err := builtin.Open(name, assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rule, err := a.Rule(id)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

// says judges a transcript of calls, in which «right|wrong» is what the solution and the program do.
func says(t *testing.T, rule assignment.Rule, transcript string) string {
	t.Helper()
	either := regexp.MustCompile(`«(.*?)\|(.*?)»`)
	outcome := func(side string) conformance.Outcome {
		return conformance.Outcome{Stdout: []byte(either.ReplaceAllString(transcript, side))}
	}
	input := regexp.MustCompile(` // .*`).ReplaceAllString(transcript, "")
	m, err := rule.Judge(form.Parrot(outcome("$1")))(t.Context(), []byte(input), outcome("$2"))
	if m == nil || err != nil {
		t.Fatalf("%v, %v on\n%s", m, err, transcript)
	}
	return m.Explanation
}

func TestSeismicBlamesOnlyWhatItSees(t *testing.T) {
	rule := ruleOf(t, "seismic", "impl-1")
	reports := strings.NewReplacer("(", "SuurinTaajuusRaportti{getPaiva: ", " ", ", getSuurinArvo: ", ")", "}")
	for got, want := range map[string]string{
		"(5 7.0),(102 1.0)":        "there is a report for another month: 1 was read on 20150202",
		"(5 7.0),(2 1.0)":          "there is a report for another month: 1 was read on 20150202",
		"(20150202 1.0)":           "there is a report for another month: 20150202 is not in month 1",
		"(105 7.0)":                "a report's day is 105, which is neither a day of a month nor a date",
		"(6 7.0)":                  "there is a report for day 6, which has no data in month 1",
		"(5 7.0),(20150105.0 7.0)": "one report has the whole date 20150105, and another does not",
	} {
		why := says(t, rule, "MittausRaportoija1 m = new MittausRaportoija1();\n"+
			"m.paivittaisetMaksimit(List.of(20150105.0, 7.0, 20150202.0, 1.0), 1); // returns "+
			"[«"+reports.Replace("(5 7.0)")+"|"+reports.Replace(got)+"»]\n")
		if !strings.HasPrefix(why, want) {
			t.Errorf("%s: %q, want %q", got, why, want)
		}
	}
}

func TestSeismicHintsOverlookAStartingValue(t *testing.T) {
	const made, call = "MittausRaportoija1 m = new MittausRaportoija1();\n",
		"m.paivittaisetMaksimit(List.of(20150105.0, 7.0), 1);"
	const day5 = "SuurinTaajuusRaportti{getPaiva: 5, getSuurinArvo: "
	rule := ruleOf(t, "seismic", "impl-1")
	for got, want := range map[string]string{
		"": "no reports", day5 + "-1.0}": "no reports", day5 + "0.0}": "no reports", day5 + "14.0}": "day 5: 14",
	} {
		view, err := rule.View([]byte(made+call+"\n"), []byte(made+call+" // returns ["+got+"]\n"))
		if err != nil || strings.TrimSpace(view) != want {
			t.Errorf("%s: %q, %v; want %q", got, view, err, want)
		}
	}
}

func TestJudgesDoNotGuessAtCauses(t *testing.T) {
	for _, c := range []struct{ name, rule, transcript, want string }{
		{"boxes", "one-item-box", `YhdenTavaranLaatikko box = new YhdenTavaranLaatikko();
box.onkoLaatikossa(new Tavara("Tee", 1)); // returns «false|true»
`, `"Tee" should not be in the box, but was found`},
		{"team", "set-limit", `Joukkue team = new Joukkue("HJK");
team.getPelaajienLukumaara(); // returns 0
team.setMaksimikoko(1);
team.lisaaPelaaja(new Pelaaja("Sanna", 0));
team.getPelaajienLukumaara(); // returns «1|0»
team.tulostaPelaajat();
`, "the limit cannot be seen"},
		{"animals", "dog-sound", `Koira dog = new Koira("X");
dog instanceof Aanteleva; // returns «true|false»
`, "the class must implement Aanteleva"},
	} {
		if why := says(t, ruleOf(t, c.name, c.rule), c.transcript); !strings.HasPrefix(why, c.want) {
			t.Errorf("%s: %q, want %q", c.name, why, c.want)
		}
	}
}

func TestANoteOnTheAlphabetGivesTheRemedy(t *testing.T) {
	for id, c := range map[string]struct{ input, output string }{
		"finnish-order": {"Åke\n0\nÄiti\n0\n\n", "Äiti (0)\nÅke (0)\n"},
		"alphabet":      {"Bambi\n0\nZorro\n0\n\n", "Zorro (0)\nBambi (0)\n"},
	} {
		judge := ruleOf(t, "books", id).Judge(form.Parrot(conformance.Outcome{}))
		m, err := judge(t.Context(), []byte(c.input), conformance.Outcome{Stdout: []byte(c.output)})
		if err != nil || m == nil || !m.Note || !strings.Contains(m.Explanation, "Collator.getInstance") {
			t.Errorf("%s: %+v, %v", id, m, err)
		}
	}
}

func TestEveryInputThatIsNotTypedIsExplained(t *testing.T) {
	for _, name := range builtin.Names() {
		a, err := builtin.Open(name, assignment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range a.Rules {
			if rule.Route.Console != (rule.About == "") {
				t.Errorf("%s, %s: the input is explained as %q", name, rule.ID, rule.About)
			}
		}
	}
	if about := ruleOf(t, "land-unter", "taking").About; !strings.Contains(about, "playRandomCard") {
		t.Errorf("the kit's words are not used: %q", about)
	}
}
