package assignment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/text"
)

var (
	simpleName    = text.Pattern(`^[\pL_$][\pL\pN_$]*$`)
	qualifiedName = text.Pattern(`^[\pL_$][\pL\pN_$]*((\.|::)[\pL_$][\pL\pN_$]*)*(\.\*)?$`)
	importedName  = text.Pattern(`^([\pL_$][\pL\pN_$]*\.)+([\pL_$][\pL\pN_$]*|\*)$`)
)

// check makes the one check that a [[structure]] table has.
func (t *structureLoader) check() structure.Check {
	var keys, given []string
	var build func() structure.Check
	for _, c := range []struct {
		key   string
		given bool
		build func() structure.Check
	}{
		{"declares", t.Declares != nil, t.declares},
		{"no_extra", t.NoExtra != nil, t.noExtra},
		{"allowed_imports", t.AllowedImports != nil, t.allowedImports},
		{"forbid", t.Forbid != nil, t.forbid},
		{"max_lines", t.MaxLines != nil, t.maxLines},
		{"leftover_comments", t.LeftoverComments != nil, t.leftoverComments},
		{"commented", t.Commented != nil, t.commented},
		{"allowed_numbers", t.AllowedNumbers != nil, func() structure.Check {
			return structure.AllowedNumbers(*t.AllowedNumbers)
		}},
		{"exact_size", t.ExactSize != nil, func() structure.Check {
			return structure.ExactSize(t.names("exact_size", *t.ExactSize))
		}},
		{"unchanged", t.Unchanged != nil, t.unchanged},
		{"different", t.Different, t.different},
		{"delegates", len(t.Delegates) > 0, t.delegates},
		{"forbid_syntax", t.ForbidSyntax != nil, t.forbidSyntax},
		{"recursive", t.Recursive != nil, func() structure.Check {
			return structure.Recursive(t.names("recursive", *t.Recursive))
		}},
	} {
		keys = append(keys, c.key)
		if c.given {
			given, build = append(given, c.key), c.build
			t.demand(len(given) == 1, c.key, "a structure rule has one check; "+
				"move %s to a [[structure]] table of its own", c.key)
		}
	}
	t.demand(build != nil, "", "rule %s checks nothing; add one of: %s", t.ID, strings.Join(keys, ", "))
	t.demand(t.Except == nil || t.NoExtra != nil || t.Forbid != nil || t.ForbidSyntax != nil, "except",
		"except goes with no_extra, forbid or forbid_syntax; remove it")
	t.demand(t.Starter == "" || t.Unchanged != nil, "starter", "starter goes with unchanged; remove it")
	if t.err != nil {
		return nil
	}
	return build()
}

func (t *structureLoader) filled(key string, items []string) []string {
	t.demand(len(items) > 0, key, "%s is empty, so the rule checks nothing; list something or remove the rule", key)
	return items
}

func (t *structureLoader) match(key string, items []string, valid *regexp.Regexp, cure string) []string {
	for _, item := range items {
		t.demand(valid.MatchString(item), key, "%s cannot hold %q; write %s", key, item, cure)
	}
	return items
}

func (t *structureLoader) names(key string, items []string) []string {
	return t.match(key, t.filled(key, items), simpleName(), "the name alone, without a class, a type or brackets")
}

func (t *structureLoader) among(key string, items, kinds []string) []string {
	for _, item := range t.filled(key, items) {
		t.demand(slices.Contains(kinds, item), key, "%s cannot hold %q; %s", key, item, text.OneOf(item, kinds))
	}
	return items
}

func (t *structureLoader) needClasses(key string) {
	t.demand(len(t.Classes) > 0, key, `say which class this is about, like classes = ["Player"]`)
}

func (t *structureLoader) declarations(key string, items []string) (all []structure.Declaration) {
	for _, item := range items {
		d, err := structure.ParseDeclaration(item)
		t.demand(err == nil, key, "cannot read %.80q: %v; write one declaration without a body or a value, like %s",
			item, err, t.example(`"public int size()"`, `"def area(w, h)", "class Dog(Animal)" or "self.name"`))
		all = append(all, d)
	}
	return all
}

func (t *structureLoader) declares() structure.Check {
	all := t.declarations("declares", t.filled("declares", *t.Declares))
	for i, d := range all {
		if d.NeedsClass() {
			t.needClasses("declares")
		}
		t.demand(!d.IsConstructor() || len(t.Classes) == 0 || slices.Contains(t.Classes, d.Class()), "declares",
			"%q is no constructor of %s; if it is a method, write its result type",
			(*t.Declares)[i], strings.Join(t.Classes, " or "))
	}
	return structure.Declares(all)
}

func (t *structureLoader) noExtra() structure.Check {
	return structure.NoExtra{
		Kinds:  t.among("no_extra", *t.NoExtra, structure.ExtraKinds()),
		Except: t.declarations("except", t.Except),
	}
}

func (t *structureLoader) allowedImports() structure.Check {
	if t.language == nil || t.language == source.Python {
		return structure.AllowedImports(t.match("allowed_imports", *t.AllowedImports, qualifiedName(),
			`a module or a member of one, like "math" or "math.sqrt"`))
	}
	return structure.AllowedImports(t.match("allowed_imports", *t.AllowedImports, importedName(),
		`a full name, like "java.util.Scanner" or "java.io.*"`))
}

func (t *structureLoader) forbid() structure.Check {
	cure := "a name without brackets, like " + t.example(`"java.util.List", "java.util.Arrays.sort" or "java.io.*"`,
		`"sorted", "math", "math.sqrt" or "list.sort"`)
	if source.CPP.Takes(t.language) {
		cure = `a name without brackets, like "strlen", "string.h" or "std::sort"`
	}
	return structure.Forbid{
		Names:  t.match("forbid", t.filled("forbid", *t.Forbid), qualifiedName(), cure),
		Except: t.match("except", t.Except, qualifiedName(), cure),
	}
}

func (t *structureLoader) forbidSyntax() structure.Check {
	if len(t.Except) > 0 {
		t.among("except", t.Except, structure.SyntaxWords())
	}
	return structure.ForbidSyntax{
		Words: t.among("forbid_syntax", *t.ForbidSyntax, structure.SyntaxWords()), Except: t.Except,
	}
}

func (t *structureLoader) maxLines() structure.Check {
	t.demand(*t.MaxLines > 0, "max_lines", "max_lines must be 1 or more")
	return structure.MaxLines(*t.MaxLines)
}

func (t *structureLoader) leftoverComments() structure.Check {
	for _, phrase := range t.filled("leftover_comments", *t.LeftoverComments) {
		t.demand(len(structure.Words(phrase)) > 0, "leftover_comments", "the phrase %q has no word; "+
			"quote a few words of the comment", phrase)
	}
	return structure.LeftoverComments(*t.LeftoverComments)
}

func (t *structureLoader) commented() structure.Check {
	return structure.Commented(t.among("commented", *t.Commented, structure.CommentedKinds()))
}

func (t *structureLoader) different() structure.Check {
	t.demand(len(t.Classes) > 1, "different", `different compares classes; name two, like classes = ["Sorter1", `+
		`"Sorter2"]`)
	return structure.Different{}
}

func (t *structureLoader) delegates() structure.Check {
	for _, caller := range names(t.Delegates) {
		t.names("delegates", []string{caller, t.Delegates[caller]})
	}
	return structure.Delegates(t.Delegates)
}
