package assignment

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/text"
)

var (
	javaName   = text.Pattern(`^(?:java|javax|javafx)\.|^(?:System|Math|String|Arrays|Collections)\.`)
	capitalled = text.Pattern(`^\p{Lu}`)
	bareClass  = text.Pattern(`^\s*class\s+[\pL\pN_]+\s*$`)
)

// languageOfFiles returns the one that most of the code is in, or nil.
func languageOfFiles(files []source.File) *source.Language {
	size := func(l *source.Language) int {
		return lists.Sum(lists.Where(files, func(f source.File) bool { return l.IsCode(f.Path) }),
			func(f source.File) int { return 1 + len(f.Data) })
	}
	if most := lists.Highest(source.Languages(), size)[0]; size(most) > 0 {
		return most
	}
	return nil
}

func listed(items *[]string) []string {
	if items == nil {
		return nil
	}
	return *items
}

func (t structureTable) libraryNames() []string {
	return slices.Concat(listed(t.Forbid), listed(t.AllowedImports))
}

// spelling returns the language that a table's names and declarations can only be in, or nil.
func (t structureTable) spelling() *source.Language {
	declarations := listed(t.Declares)
	if t.NoExtra != nil {
		declarations = t.Except
	}
	switch {
	case slices.ContainsFunc(declarations, structure.IsPython) &&
		len(lists.Without(lists.Without(declarations, structure.IsPython), bareClass().MatchString)) == 0:
		return source.Python
	case len(lists.Without(declarations, bareClass().MatchString)) > 0,
		slices.ContainsFunc(t.libraryNames(), javaName().MatchString):
		return source.Java
	}
	return nil
}

// structureLanguage is the solution's, or else what the rest of the assignment shows. It may be nil.
func (l *loader) structureLanguage() *source.Language {
	if l.a.Solution != nil {
		return languageOfFiles(l.a.Solution.Files)
	} else if len(l.Java.Classes) > 0 || l.Java.Main != "" || len(l.a.Needs.Harness) > 0 {
		return source.Java
	} else if language := languageOfFiles(l.a.Provided); language != nil {
		return language
	}
	for _, t := range l.Structure {
		if language := t.spelling(); language != nil {
			return language
		} else if slices.ContainsFunc(t.libraryNames(), capitalled().MatchString) {
			return source.Java
		}
	}
	return nil
}

// called picks the names that a script, a sample, a test or a provided file mentions.
func (l *loader) called(defined map[string]bool) map[string]bool {
	names := map[string]bool{}
	callers := slices.Concat(l.a.Provided, l.a.Needs.Harness, l.a.Needs.Tests)
	words := lists.Flat(callers, func(f source.File) []string { return word().FindAllString(string(f.Data), -1) })
	for name := range defined {
		if l.a.Needs.Words[name] || slices.Contains(words, name) {
			names[name] = true
		}
	}
	// Tests and drivers mention main for many reasons. Only in Python can it be the one function to write.
	if len(names) > 1 || l.structureLanguage() != source.Python {
		delete(names, "main")
	}
	return names
}

// languages returns those whose programs a check can judge.
func (t *structureLoader) languages(check structure.Check) []*source.Language {
	all, particular := structure.Languages(check)
	own := t.language
	// The older checks still load, and then the audit and a warning say that they are not judged.
	if own != nil && t.a.Solution != nil && !slices.Contains(all, own) {
		t.demand(t.Recursive == nil, "recursive", "recursive cannot be checked in %s, the language of the solution; "+
			"remove the rule", own.Name)
		t.demand(t.ForbidSyntax == nil, "forbid_syntax", "%s cannot be checked in %s, the language of the solution; "+
			"forbid something else or remove the rule", strings.Join(listed(t.ForbidSyntax), ", "), own.Name)
	}
	if spelt := t.spelling(); spelt != nil {
		own = spelt
	}
	switch {
	case own == nil || !particular && len(t.Classes) == 0:
		return all
	case !slices.Contains(all, own):
		return all[:min(len(all), 1)]
	}
	return lists.Where(all, func(l *source.Language) bool { return l.Takes(own) || own.Takes(l) })
}

func (t *structureLoader) example(java, python string) string {
	if t.language == source.Python {
		return python
	}
	return java
}

// starterLanguage is that of the originals of unchanged.
func (t *structureLoader) starterLanguage() *source.Language {
	if t.language == source.Python && len(source.ClassNames(t.a.Provided)) == 0 {
		return source.Python
	}
	return source.Java
}
