package mutate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func inWord(b byte) bool {
	return isDigit(b) || b == '_' || b >= 0x80 || b|0x20 >= 'a' && b|0x20 <= 'z'
}

// tokens are the words, the numbers with their signs, and each other character but white space.
func tokens(data []byte) (all []Span) {
	for at := 0; at < len(data); {
		end := at + 1
		signed := data[at] == '-' && end < len(data) && isDigit(data[end]) && (at == 0 || !inWord(data[at-1]))
		for (signed || inWord(data[at])) && end < len(data) && inWord(data[end]) {
			end++
		}
		if data[at] > ' ' {
			all = append(all, Span{at, end})
		}
		at = end
	}
	return all
}

// wordsOf are the tokens that are no punctuation.
func wordsOf(data []byte) []Span {
	return slices.DeleteFunc(tokens(data), func(t Span) bool { return !inWord(data[t.To-1]) })
}

func numbersOf(data []byte) []Span {
	return slices.DeleteFunc(wordsOf(data), func(t Span) bool { return !isDigit(data[t.From]) && data[t.From] != '-' })
}

// values are the words, and also what stands between quotation marks.
func values(data []byte) []Span {
	all, open := wordsOf(data), -1
	for i, b := range data {
		if b == '"' && open >= 0 {
			all = append(all, Span{open + 1, i}, Span{open, i + 1})
		}
		if b == '"' && open < 0 {
			open = i
		} else if b == '"' || b == '\n' {
			open = -1
		}
	}
	return all
}

func lines(data []byte) (all []record) {
	at := 0
	for line := range bytes.Lines(data) {
		all = append(all, record{Span{at, at + len(bytes.TrimSuffix(line, []byte("\n")))}, "\n"})
		at += len(line)
	}
	return all
}

const separators = ",;|\t "

// fields are what stands between the separators of a line.
func fields(data []byte) (all []record) {
	for _, line := range lines(data) {
		separator := " "
		if at := bytes.IndexAny(data[line.From:line.To], separators); at >= 0 {
			separator = string(data[line.From+at])
		}
		for at := line.From; at < line.To; {
			size := bytes.IndexAny(data[at:line.To], separators)
			if size < 0 {
				size = line.To - at
			} else if size > 0 {
				separator = string(data[at+size])
			}
			if size > 0 {
				all = append(all, record{Span{at, at + size}, separator})
			}
			at += size + 1
		}
	}
	return all
}

const opening, closing = "([{<", ")]}>"

// groups are the pairs of brackets with what they hold, each before those inside it.
func groups(data []byte) (all []Span) {
	var open []int
	for i, b := range data {
		if strings.IndexByte(opening, b) >= 0 {
			open = append(open, i)
		} else if kind := strings.IndexByte(closing, b); kind >= 0 {
			for len(open) > 0 && data[open[len(open)-1]] == '<' && b != '>' {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last >= 0 && data[open[last]] == opening[kind] {
				all, open = append(all, Span{open[last], i + 1}), open[:last]
			}
		}
	}
	slices.SortFunc(all, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	return all
}

// items are the members of the groups. If those have commas anywhere, they part the items, and otherwise spaces do.
func items(data []byte) (all []record) {
	nested := groups(data)
	ends, separator, parting := map[int]int{}, " ", " \t\r\n"
	for _, g := range nested {
		ends[g.From] = g.To
	}
	if len(nested) > 0 {
		if at := bytes.IndexAny(data[nested[0].From:], ",;"); at >= 0 {
			separator = string(data[nested[0].From+at])
			parting = separator
		}
	}
	for _, g := range nested {
		from, quoted := g.From+1, false
		for at := from; at < g.To; at++ {
			quoted = quoted != (data[at] == '"')
			if end, opens := ends[at]; opens {
				at = end - 1
			} else if at == g.To-1 || !quoted && strings.IndexByte(parting, data[at]) >= 0 {
				item := bytes.TrimLeft(data[from:at], " \t\r\n")
				if len(item) > 0 {
					all = append(all, record{Span{at - len(item), at}, separator})
				}
				from = at + 1
			}
		}
	}
	slices.SortFunc(all, func(a, b record) int { return cmp.Compare(a.From, b.From) })
	return all
}
