package structure

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Unchanged demands that members stay as they were given, apart from comments and layout.
type Unchanged struct {
	Members []string
	// Setting, if any, names the folder of the originals. Without them the rule is not judged.
	Setting string
	// originals are the members of each class.
	originals map[string][]member
}

// A member is the tokens of one declaration in a class's body.
type member struct {
	name   string
	tokens []token
	// code is the text that an original's tokens lie in.
	code string
}

// From returns the check with the originals that it finds in files. Without classes they are those at
// the top level of Python files.
func (u Unchanged) From(language *source.Language, files []source.File, classes []string) (Unchanged, error) {
	u.originals = map[string][]member{}
	if len(classes) == 0 {
		classes = []string{""}
	}
	var names []string
	for _, name := range classes {
		for _, f := range files {
			if !language.Claims(f.Path) {
				continue
			}
			code, _ := text.Decode(f.Data)
			code = text.NormalizeNewlines(code)
			found, ok := membersIn(language, code, name)
			if name == "" {
				u.originals[name] = append(u.originals[name], found...)
			} else if ok && (u.originals[name] == nil || stem(f.Path) == name) {
				u.originals[name] = found
			}
		}
		if u.originals[name] == nil && name == "" {
			return u, errors.New("no .py file there defines anything")
		} else if u.originals[name] == nil {
			return u, fmt.Errorf("no %s file there has the class %s", language.Extensions[0], name)
		}
		for _, m := range u.originals[name] {
			names = append(names, m.name)
		}
	}
	for _, name := range u.Members {
		if !slices.Contains(names, name) {
			return u, fmt.Errorf("%s has no member %q there, only %s",
				cmp.Or(strings.Join(classes, " or "), "the top level"), name, strings.Join(names, ", "))
		}
	}
	return u, nil
}

func membersIn(language *source.Language, code, class string) ([]member, bool) {
	if language == source.Python {
		return pythonMembers(code, class)
	}
	tokens, _ := lex(language, code)
	found, ok := membersOf(tokens, class)
	for i := range found {
		found[i].code = code
	}
	return found, ok
}

func membersOf(tokens []token, class string) ([]member, bool) {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Text == class && slices.Contains(classKinds, tokens[i-1].Text) {
			if open := slices.IndexFunc(tokens[i:], func(t token) bool { return t.Text == "{" }); open >= 0 {
				return split(tokens[i+open+1 : closing(tokens, i+open)]), true
			}
		}
	}
	return nil, false
}

func split(body []token) []member {
	members := []member{}
	for body = withoutAnnotations(body); len(body) > 0; body = withoutAnnotations(body) {
		var m member
		end, assigns := 0, false
		for done := false; !done && end < len(body); {
			sign := body[end].Text
			if m.name == "" && end > 0 && len(sign) == 1 && strings.Contains("(=;{", sign) {
				m.name = lastName(body[:end])
			}
			assigns = assigns || sign == "="
			done = sign == ";" || sign == "{" && !assigns
			if sign == "(" || sign == "{" {
				end = closing(body, end)
			} else {
				end++
			}
		}
		m.tokens, body = body[:end], body[end:]
		if m.name != "" {
			members = append(members, m)
		}
	}
	return members
}

func lastName(tokens []token) string {
	for _, t := range slices.Backward(tokens) {
		if source.IsName(t.Text) {
			return t.Text
		}
	}
	return ""
}

func (u Unchanged) run(p *pass) {
	if u.originals == nil {
		p.skipped = fmt.Sprintf("The starter files are needed to judge this; name their folder with --set %s=DIR.",
			u.Setting)
		return
	}
	for _, original := range u.originals[""] {
		if home := p.home(Declaration{name: original.name, python: true}); len(home) > 0 &&
			slices.Contains(u.Members, original.name) {
			own, _ := pythonMembers(home[0].file.Text, "")
			compareMember(p, home[0], original, own)
		}
	}
	for _, name := range p.rule.Classes {
		c, ok := p.find(name)
		if !ok {
			continue
		}
		own, ok := membersOf(c.file.tokensOf(c.node), c.Name)
		if !p.language.ByClass {
			own, ok = pythonMembers(c.file.Text, c.Name)
		}
		for _, original := range u.originals[name] {
			if ok && slices.Contains(u.Members, original.name) {
				compareMember(p, c, original, own)
			}
		}
	}
}

// compareMember points at the first difference, in the overload that agrees for longest.
func compareMember(p *pass, c class, original member, own []member) {
	longest, at := -1, 0
	for _, m := range own {
		if m.name != original.name {
			continue
		}
		same := 0
		for same < min(len(m.tokens), len(original.tokens)) && sameToken(m.tokens[same], original.tokens[same]) {
			same++
		}
		if same == len(m.tokens) && same == len(original.tokens) {
			return
		} else if same > longest {
			longest, at = same, m.tokens[min(same, len(m.tokens)-1)].Start
		}
	}
	if longest < 0 {
		p.report(c.file, c.file.lineOf(c.node), "%s was given and must stay as it was, but %s lacks it.",
			original.name, c.title())
		return
	}
	given := original.tokens[min(longest, len(original.tokens)-1)].Start
	p.report(c.file, c.file.line(at),
		"%s was given and must stay as it was, but differs from here on.\nGiven: %s\nYours: %s",
		original.name, lineAt(original.code, given), lineAt(c.file.Text, at))
}

func lineAt(code string, offset int) string {
	line, _, _ := strings.Cut(code[strings.LastIndexByte(code[:offset], '\n')+1:], "\n")
	return text.Clip(strings.TrimSpace(line), 200)
}

// sameToken takes the indentation of a text block for layout.
func sameToken(a, b token) bool {
	return a.Text == b.Text ||
		strings.HasPrefix(a.Text, `"""`) && slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text))
}
