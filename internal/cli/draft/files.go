package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// ScriptName is the file that has the generators.
const ScriptName = "checks.star"

// Files are a draft as it is written down.
type Files struct {
	// Scripts are ScriptName and what it loads. Tables go into assignment.toml.
	Scripts []source.File
	Tables  string
	// Rules are the ids of the drafted rules, and Lines has those of the script that each open question is about.
	Rules []string
	Lines [][]int
}

const heading = `# This is a draft. See that every range is one that the handout allows.
# between(lo, hi) draws a number, word(lo, hi, letters) a word, and g.list(lo, hi, item) a list.`

// Files marks the lines that some questions are about, by their numbers from 1.
func (d *Draft) Files(open []*Question) *Files {
	marks := map[any]int{}
	for i, q := range open {
		for _, subject := range q.subjects() {
			marks[subject] = i + 1
		}
	}
	script := sketch.Write(heading, d.sketches, marks)
	f := &Files{Lines: lists.Map(open, func(q *Question) []int {
		return lists.Set(lists.Map(q.subjects(), func(subject any) int { return script.Lines[subject] }))
	})}
	if d.Route.Dialect != nil && d.Route.Dialect.Language == source.Java && len(script.Rules) > 0 {
		classes := lists.Set(lists.Map(script.Rules, func(r sketch.Rule) string { return strconv.Quote(r.Call.Class) }))
		f.Tables = "\n[java]\nclasses = [" + strings.Join(classes, ", ") + "]\n"
	}
	if len(script.Rules) == 0 {
		script.Text = ""
	} else {
		f.Tables += "\n# A draft costs no marks. Once you trust it, give each of its rules points in place of the note."
	}
	for _, r := range script.Rules {
		id := "generated"
		if len(script.Rules) > 1 {
			id += "-" + strings.ReplaceAll(strings.TrimSuffix(r.Generator, "_cases"), "_", "-")
		}
		f.Rules, f.Tables = append(f.Rules, id), f.Tables+d.rule(id, r)
	}
	for _, gap := range d.Gaps {
		code, table := d.gap(gap.Name, gap.Why)
		if len(d.Samples) == 0 && len(f.Rules) == 0 { // an assignment needs a rule
			table = strings.ReplaceAll(table[strings.Index(table, "\n# [["):], "\n# ", "\n")
		}
		script.Text, f.Tables = strings.TrimPrefix(script.Text+code, "\n"), f.Tables+table
	}
	if f.Scripts = []source.File{{Path: ScriptName, Data: []byte(script.Text)}}; strings.Contains(script.Text,
		"\nload(") {
		f.Scripts = append(f.Scripts, source.File{Path: sketch.HelpersName, Data: sketch.Helpers})
	}
	return f
}

func (d *Draft) rule(id string, r sketch.Rule) string {
	demand := "The output is right on further inputs like the samples."
	if r.Call != nil && len(r.Of.Calls()) > 2 {
		// A slip in another method may show in this rule, which must not then blame its own.
		demand = r.Call.Class + "." + r.Call.Name + " and the other calls in its cases give the right results."
	} else if r.Call != nil {
		demand = strings.TrimPrefix(r.Call.Class+"."+r.Call.Name, ".") + " gives the right results."
	}
	table := fmt.Sprintf("\n[[rule]]\nid = %q\nnote = true\ntext = %q\n%s = %q\nwitness = true\n",
		id, demand, d.Route.Key, r.Generator)
	if tolerance := d.tolerance(r.Of); tolerance > 0 {
		table += "# Two right ways to compute a number may round its last digit differently.\n" +
			"tolerance = " + sketch.Figure(tolerance) + "\n"
	}
	return table
}

// Advice names the settings on which marks hang, and which only the handout can decide.
func (d *Draft) Advice() (advice string) {
	if d.prompts {
		advice += "\nA program must word its prompts as the samples do. If the handout leaves them free,\n" +
			"put `prompts = \"free\"` at the top of assignment.toml.\n"
	}
	if slices.ContainsFunc(d.sketches, func(s *sketch.Sketch) bool { return d.tolerance(s) > 0 }) {
		advice += "\nThe draft lets the last decimal be off by one, so a program that rounds wrongly passes it.\n" +
			"If the handout says exactly how to compute and round, delete `tolerance` in assignment.toml.\n"
	}
	if slices.ContainsFunc(d.Solution.Files, func(f source.File) bool { return source.CPP.Takes(source.Of(f.Path)) }) {
		advice += "\nA program that overruns an array or leaks memory may still print the right answer. To fail it,\n" +
			"add `memory_safe = true` to a rule.\n"
	}
	return advice
}

var fraction = text.Pattern(`\d\.(\d+)`)

// tolerance is one unit of the last decimal that a program prints, or 0. Calls allow for rounding by themselves.
func (d *Draft) tolerance(s *sketch.Sketch) float64 {
	const finest = 6
	var decimals int
	for _, t := range lists.Where(d.valid[s], func(trial) bool { return d.Route.Dialect == nil }) {
		// A number that is only repeated has not been computed.
		for _, match := range fraction().FindAllStringSubmatch(t.answer, -1) {
			if !slices.Contains(fraction().FindAllString(string(t.input), -1), match[0]) {
				decimals = max(decimals, len(match[1]))
			}
		}
	}
	return float64(min(decimals, 1)) / math.Pow10(min(decimals, finest))
}

// gap returns a generator to fill in, and its rule as a comment.
func (d *Draft) gap(name, why string) (code, table string) {
	function, id := "generated", "generated"
	example := "numbers = g.list(1, 20, lambda: g.int(0, 100))\n" +
		"    # return [len(numbers), numbers]  # a line for each item"
	if d.Route.Dialect != nil {
		stem := cmp.Or(sketch.Snake(name), "all")
		function, id = stem+"_cases", id+"-"+strings.ReplaceAll(stem, "_", "-")
		example = fmt.Sprintf("g.call(%q, g.int(0, 9))", cmp.Or(name, "name"))
		if d.Route.Dialect.Language == source.Java {
			example = `g.new("Name", g.int(0, 9)).method()`
		}
	}
	code = fmt.Sprintf(`
# GAP: there is no draft, as %s.
# Make one valid case here, asking g for every choice. Its rule is in assignment.toml.
def %s(g):
    # %s
    fail("write this generator")
`, text.Safe(text.Clip(text.Squeeze(why), 400)), function, example)
	table = fmt.Sprintf(`
# GAP: write %[2]s in %[4]s, and then uncomment this rule.
# [[rule]]
# id = %[1]q
# points = 10
# text = "The results are right on further inputs."
# %[3]s = %[2]q
`, id, function, d.Route.Key, ScriptName)
	return code, table
}
