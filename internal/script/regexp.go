package script

import (
	"fmt"
	"regexp"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// maxPatterns bounds the compiled patterns that are kept, as a script may make one for each case.
const maxPatterns = 1000

// patterns are RE2's, so that no output of a student's can make matching slow.
type patterns struct {
	mu       sync.Mutex
	compiled map[string]*regexp.Regexp
}

func regexpModule() *starlarkstruct.Module {
	p := &patterns{compiled: map[string]*regexp.Regexp{}}
	return &starlarkstruct.Module{Name: "re", Members: starlark.StringDict{
		"search":  p.function("search", 1, search),
		"findall": p.function("findall", 1, findAll),
		"sub":     p.function("sub", 2, substitute),
	}}
}

// A matcher is what a built-in does with its pattern and its texts.
type matcher func(*regexp.Regexp, []string) (starlark.Value, error)

func substitute(re *regexp.Regexp, args []string) (starlark.Value, error) {
	with, text := args[0], args[1]
	// The matches are counted only if one at every byte would be too many.
	if most := maxHeapGrowth / (len(with) + 1); len(text) > most && len(re.FindAllStringIndex(text, most)) == most {
		return nil, errTooLarge
	}
	return starlark.String(re.ReplaceAllString(text, with)), nil
}

// function makes a built-in that takes a pattern and then so many texts.
func (p *patterns) function(name string, texts int, do matcher) *starlark.Builtin {
	return Builtin(func(c Call) (starlark.Value, error) {
		var s [3]string
		if err := c.Positional([]any{&s[0], &s[1], &s[2]}[:texts+1]...); err != nil {
			return nil, err
		}
		re, err := p.compile(s[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		return do(re, s[1:])
	}).As("re." + name)
}

func (p *patterns) compile(pattern string) (*regexp.Regexp, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if re := p.compiled[pattern]; re != nil {
		return re, nil
	}
	re, err := regexp.Compile(pattern)
	if err == nil && len(p.compiled) < maxPatterns {
		p.compiled[pattern] = re
	}
	return re, err
}

// search returns the first match and then its groups, or None.
func search(re *regexp.Regexp, args []string) (starlark.Value, error) {
	if match := re.FindStringSubmatch(args[0]); match != nil {
		return listOf(match), nil
	}
	return starlark.None, nil
}

// findAll follows Python: the matches, or their one group, or a list of their groups.
func findAll(re *regexp.Regexp, args []string) (starlark.Value, error) {
	most := maxHeapGrowth / (2 * itemSize * (re.NumSubexp() + 1))
	matches := re.FindAllStringSubmatch(args[0], most)
	if len(matches) == most {
		return nil, errTooLarge
	}
	var all []starlark.Value
	for _, match := range matches {
		if len(match) <= 2 {
			all = append(all, starlark.String(match[len(match)-1]))
		} else {
			all = append(all, listOf(match[1:]))
		}
	}
	return starlark.NewList(all), nil
}
