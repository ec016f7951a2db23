package words

import (
	"regexp/syntax"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

var (
	// verb matches one of scanf's conversions.
	verb = text.Pattern(`%\*?\d*(?:[hlzL]*[diuxofgsc]|\[\^?.[^\]]*\])`)
	// likePattern matches what only a regular expression is likely to have.
	likePattern = text.Pattern(`\\[dws]|\][*+?{]|\([\w:?]+\|`)
)

// instances returns texts that a literal would match, if it is a format for scanf or a regular expression.
func instances(literal string) []string {
	isMessage := strings.Contains(literal, " ") && wordInText().MatchString(verb().ReplaceAllString(literal, ""))
	if verb().MatchString(literal) && !isMessage {
		return []string{verb().ReplaceAllString(literal, "1")}
	}
	pattern, err := syntax.Parse(literal, syntax.Perl)
	if err != nil || !likePattern().MatchString(literal) {
		return nil
	}
	const ways = 4
	var all []string
	for way := range ways {
		all = append(all, instance(pattern, way))
	}
	return all
}

// instance takes the alternative of that number, and with an odd number what may be left out.
func instance(re *syntax.Regexp, way int) (s string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, plain := range "1aA " {
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= plain && plain <= re.Rune[i+1] {
					return string(plain)
				}
			}
		}
		return string(re.Rune[:min(len(re.Rune), 1)])
	case syntax.OpAlternate:
		return instance(re.Sub[way%len(re.Sub)], way)
	case syntax.OpStar, syntax.OpQuest:
		return strings.Repeat(instance(re.Sub[0], way), way%2)
	case syntax.OpRepeat:
		return strings.Repeat(instance(re.Sub[0], way), min(max(re.Min, way%2), longest))
	}
	for _, sub := range re.Sub {
		s += instance(sub, way)
	}
	return s
}
