package code

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

const (
	// leastOwn is how many words, numbers and operators of its own a program needs. Shorter ones come out
	// the same by themselves.
	leastOwn = 60
	// starterRun is how many tokens in a row must be those of the starter code, to be taken for that.
	starterRun = 10
)

// likeness returns that of a result.Code.
func likeness(files []result.CodeFile, starter []source.File) (hash string) {
	defer choice.Catch(new(error)) // code is read by rules of thumb here
	given := map[[starterRun]string]bool{}
	for _, f := range starter {
		words := outline(tokensOf(f.Path, text.NormalizeNewlines(string(f.Data))))
		for i := 0; i+starterRun <= len(words); i++ {
			given[[starterRun]string(words[i:])] = true
		}
	}
	var hashes []string
	total := 0
	for _, f := range files {
		tokens := tokensOf(f.Path, f.Text)
		if own := countOwn(outline(tokens), given); own > 0 && !f.Starter {
			hashes, total = append(hashes, text.Digest(pattern(f, tokens))), total+own
		}
	}
	if total < leastOwn {
		return ""
	}
	slices.Sort(hashes)
	return text.Digest(hashes)
}

// tokensOf leaves out the comments, and Python's strings that stand alone as comments do.
func tokensOf(name, code string) (tokens []source.Token) {
	language := source.Of(name)
	if language == nil {
		return nil
	}
	for t := range language.Lex(code) {
		isLong := strings.HasPrefix(t.Text, `"""`) || strings.HasPrefix(t.Text, "'''")
		before := strings.TrimRight(code[:t.Start], " \t")
		isDoc := language == source.Python && isLong && (before == "" || strings.HasSuffix(before, "\n"))
		own := lists.Either(language == source.Python, pythonKeywords, otherKeywords)
		switch {
		case t.Kind == source.Comment || isDoc:
		case t.Kind == source.Quoted && language == source.Python && strings.HasSuffix(strings.ToLower(before), "f") &&
			len(before) == t.Start:
			tokens = append(tokens, withPlaceholders(t)...)
		case t.Kind == source.Word && (shape.Among(t.Text, keywords) || shape.Among(t.Text, own)):
			t.Kind = source.Sign // since it stays as it is
			fallthrough
		default:
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// placeholder matches what an f-string of Python works out.
var placeholder = text.Pattern(`\{[^{}]*\}`)

// withPlaceholders splits such a string into its words and its code.
func withPlaceholders(t source.Token) (tokens []source.Token) {
	from := 0
	for _, at := range placeholder().FindAllStringIndex(t.Text, -1) {
		tokens = append(tokens, source.Token{Kind: source.Quoted, Text: t.Text[from:at[0]], Start: t.Start + from})
		for inner := range source.Python.Lex(t.Text[at[0]:at[1]]) {
			inner.Start += t.Start + at[0]
			tokens = append(tokens, inner)
		}
		from = at[1]
	}
	return append(tokens, source.Token{Kind: source.Quoted, Text: t.Text[from:], Start: t.Start + from})
}

// The words that no renaming can change.
const (
	keywords       = "assert break class continue else finally for if import return try while"
	pythonKeywords = "and as def del elif except False from global in is lambda None not or pass raise True with yield"
	otherKeywords  = "bool boolean case catch char const default do double enum extends false final float fn func " +
		"function implements instanceof int let long loop new null private protected public short signed static " +
		"struct switch this throw true unsigned var void"
)

// outline has the same word for every name, and the same quotes round every string.
func outline(tokens []source.Token) []string {
	return lists.Map(tokens, func(t source.Token) string {
		if t.Kind == source.Quoted {
			return `"` + strings.Trim(t.Text, `"'`)
		}
		return lists.Either(t.Kind == source.Word, "name", t.Text)
	})
}

// countOwn passes over punctuation, of which some languages have much more than others.
func countOwn(words []string, given map[[starterRun]string]bool) (own int) {
	givenUpTo := 0
	for i, word := range words {
		if i+starterRun <= len(words) && given[[starterRun]string(words[i:])] {
			givenUpTo = i + starterRun
		}
		if i >= givenUpTo && !strings.Contains("(){}[],;:.", word) {
			own++
		}
	}
	return own
}

// pattern is the outline with a number for each name. A function's own variables are numbered apart, since one name
// may stand for several things of which only some are renamed.
func pattern(f result.CodeFile, tokens []source.Token) []string {
	words, numbers := outline(tokens), map[string]int{}
	owners := make([]int, len(tokens))
	if file := shape.Read(source.Of(f.Path), source.File{Path: f.Path, Data: []byte(f.Text)}); file != nil {
		for n, fn := range lists.Where(file.Functions, func(fn *shape.Function) bool { return fn.Name != "" }) {
			i := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= file.Start(fn.Span) })
			for ; i < len(tokens) && tokens[i].Start < file.End(fn.Span); i++ {
				isMember := i > 1 && (words[i-1] == "." || words[i-2]+words[i-1] == "->")
				isLocal := func(v shape.Variable) bool { return v.Name == tokens[i].Text && fn.Holds(v.At) }
				if !isMember && slices.ContainsFunc(fn.Variables, isLocal) {
					owners[i] = n + 1
				}
			}
		}
	}
	for i, t := range tokens {
		if name := fmt.Sprint(owners[i], " ", t.Text); t.Kind == source.Word {
			numbers[name] = cmp.Or(numbers[name], len(numbers)+1)
			words[i] += strconv.Itoa(numbers[name])
		}
	}
	return words
}
