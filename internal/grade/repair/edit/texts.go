package edit

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var quoted = text.Pattern(`^(?i:[rf]?)["']([^"'\n]?|[^"'\n].*[^\n])["']$`)

// unquoted returns what is between the quotes of a short string, with its escapes as they are.
func unquoted(token string) (string, bool) {
	if m := quoted().FindStringSubmatch(token); m != nil {
		return m[1], true
	}
	return "", false
}

// inside is the splice that gives the string at token i another content.
func (f *finder) inside(i int, with string) Splice {
	old, _ := unquoted(f.At(i))
	end := f.Tokens[i].End() - 1
	return Splice{end - len(old), end, with}
}

var (
	decimals  = text.Pattern(`%\d*(\.\d+)?l?[fg]|:\.\d+f|:g`)
	fraction  = text.Pattern(`\d\.(\d+)`)
	anyNumber = text.Pattern(`-?\d+(?:\.\d+)?`)
)

func (f *finder) inTexts() {
	var texts []int
	for i := f.s.Head.From; i < f.s.Head.To; i++ {
		if _, ok := unquoted(f.At(i)); !ok || !f.Has(i, source.Quoted) {
			continue
		} else if f.Language.Characters && f.At(i)[0] == '\'' {
			f.try(possible, one(i), f.known.characters...)
		} else {
			texts = append(texts, i)
			f.text(i)
		}
	}
	for _, pair := range f.Wrong {
		f.reword(texts, pair[0], pair[1])
	}
}

func (f *finder) text(i int) {
	old, _ := unquoted(f.At(i))
	try := func(r rank, texts ...string) {
		for _, with := range texts {
			if !strings.Contains(strings.ReplaceAll(with, `\"`, ""), f.At(i)[len(f.At(i))-1:]) {
				f.add(r, f.inside(i, with))
			}
		}
	}
	try(common, strings.TrimSuffix(old, `\n`), strings.TrimPrefix(old, `\n`), old+`\n`)
	for _, pair := range f.Wrong {
		for _, m := range fraction().FindAllStringSubmatch(pair[0], 2) {
			places := "." + string(rune('0'+min(len(m[1]), 9))) + "f"
			try(evident, decimals().ReplaceAllStringFunc(old, func(format string) string {
				return format[:1] + places
			}))
		}
	}
	if !f.IsPython() && !f.isJava() {
		for _, swap := range [][2]string{{"%d", "%lld"}, {"%f", "%lf"}, {"%lf", "%f"}, {"%d", "%f"}, {"%c", " %c"}} {
			try(usual, strings.ReplaceAll(old, swap[0], swap[1]))
		}
	}
	const most = 4
	alike := lists.Where(f.known.texts, func(known string) bool { return likeness(old, known) > 0 })
	slices.SortStableFunc(alike, func(a, b string) int { return likeness(old, b) - likeness(old, a) })
	try(possible, alike[:min(len(alike), most)]...)
}

// likeness counts the pairs of bytes that two texts share. Very short ones are all a little alike.
func likeness(a, b string) (shared int) {
	if a, b = strings.ToLower(a), strings.ToLower(b); len(a) < 3 && len(b) < 3 {
		return 1
	}
	for i := range max(len(a)-1, 0) {
		if strings.Contains(b, a[i:i+2]) {
			shared++
		}
	}
	return shared
}

// reword changes the strings of a statement as a wrong line would have to change.
func (f *finder) reword(texts []int, want, got string) {
	escape := strings.NewReplacer("\n", `\n`, "\t", `\t`, `"`, `\"`, `'`, `\'`, `\`, `\\`)
	want, got = escape.Replace(want), escape.Replace(got)
	contents := lists.Map(texts, func(i int) string { inside, _ := unquoted(f.At(i)); return inside })
	// Between the numbers of a line stand its fixed words, which may all be wrong.
	wanted, given := anyNumber().Split(want, -1), anyNumber().Split(got, -1)
	changed := slices.Clone(contents)
	for part := 0; part < len(given) && len(wanted) == len(given); part++ {
		at := slices.IndexFunc(changed, func(s string) bool { return strings.Contains(s, given[part]) })
		if at >= 0 && given[part] != "" {
			changed[at] = strings.Replace(changed[at], given[part], wanted[part], 1)
		}
	}
	var splices []Splice
	for n, i := range texts {
		if changed[n] != contents[n] {
			splices = append(splices, f.inside(i, changed[n]))
		}
	}
	if len(splices) > 0 {
		f.add(evident, splices...)
	}
	for n, i := range texts {
		for _, with := range mended(contents[n], want, got) {
			f.add(usual, f.inside(i, with))
		}
		// The line may also lack its end, so that the next one follows on it.
		if start, _, _ := strings.Cut(want, " "); len(got) > len(want) && !f.IsPython() {
			for _, with := range mended(contents[n], start, got[:len(start)]) {
				f.add(possible, f.inside(i, with+`\n`))
			}
		}
	}
}

// mended returns the ways to undo, in a string, the first or the whole difference of two lines.
func mended(content, want, got string) (ways []string) {
	start, end := 0, 0
	for start < min(len(want), len(got)) && want[start] == got[start] {
		start++
	}
	for end < min(len(want), len(got))-start && want[len(want)-1-end] == got[len(got)-1-end] {
		end++
	}
	wanted, given := want[start:len(want)-end], got[start:len(got)-end]
	changes := [][2]string{{wanted, given}}
	if len(wanted) > 1 && len(given) > 1 { // a separator is wrong many times over
		changes = append(changes, [2]string{wanted[:1], ""}, [2]string{"", given[:1]}, [2]string{wanted[:1], given[:1]})
	}
	for _, change := range changes {
		rest := got[start+len(change[1]):]
		for at := range len(content) - len(change[1]) + 1 {
			before := content[:at]
			after, found := strings.CutPrefix(content[at:], change[1])
			if !found {
				continue
			}
			// The string must fit the line on one side at least.
			fitsBefore := before != "" && start > 0 && before[at-1] == got[start-1]
			fitsAfter := after != "" && rest != "" && after[0] == rest[0]
			atEdge := before == "" && start == 0 || (after == "" || after == `\n`) && rest == ""
			if fitsBefore || fitsAfter || atEdge || change[1] != "" && before+after == "" {
				ways = append(ways, before+change[0]+after)
			}
		}
	}
	const most = 4
	return ways[:min(len(ways), most)]
}
