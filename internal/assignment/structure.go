package assignment

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
)

type structureTable struct {
	ID      string   `toml:"id"`
	Text    string   `toml:"text"`
	Points  float64  `toml:"points"`
	Once    any      `toml:"once"`
	Note    bool     `toml:"note"`
	Classes []string `toml:"classes"`

	// The checks, of which a table has one. An empty list differs from none.
	Declares         *[]string         `toml:"declares"`
	NoExtra          *[]string         `toml:"no_extra"`
	AllowedImports   *[]string         `toml:"allowed_imports"`
	Forbid           *[]string         `toml:"forbid"`
	MaxLines         *int              `toml:"max_lines"`
	LeftoverComments *[]string         `toml:"leftover_comments"`
	Commented        *[]string         `toml:"commented"`
	AllowedNumbers   *[]float64        `toml:"allowed_numbers"`
	ExactSize        *[]string         `toml:"exact_size"`
	Unchanged        *[]string         `toml:"unchanged"`
	Different        bool              `toml:"different"`
	Delegates        map[string]string `toml:"delegates"`
	// Unless they are used, these leave the hash of an assignment as it was.
	ForbidSyntax *[]string `toml:"forbid_syntax" json:",omitempty"`
	Recursive    *[]string `toml:"recursive" json:",omitempty"`

	Except  []string `toml:"except"`
	Starter string   `toml:"starter"`
}

// Structure is what the assignment demands of the shape of source code. Its Rules
// list each demand's id, text and price.
type Structure struct {
	structure.Set
	// NoStarter says why a rule still awaits its starter files in spite of Options.ProvidedAsStarter.
	NoStarter error
	// Starter has the starter files that settings name.
	Starter []source.File
	// starters are the hashes of the folders of starter files, which lie outside the assignment's.
	starters []string
}

// extend adds the starter files to the hash of the assignment's folder.
func (s Structure) extend(hash string) string {
	if len(s.starters) == 0 {
		return hash
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(hash+strings.Join(s.starters, ""))))
}

func (l *loader) readStructure() error {
	s := &l.a.Structure
	if len(l.Structure) == 0 {
		return nil
	}
	language := l.structureLanguage()
	for i, table := range l.Structure {
		t := &structureLoader{loader: l, structureTable: table, at: fmt.Sprintf("structure.%d.", i), language: language}
		rule, err := t.read()
		if err != nil {
			return err
		}
		s.Rules = append(s.Rules, rule)
	}
	s.Known = slices.Concat(l.Java.Classes, source.ClassNames(l.a.Provided))
	if l.Java.Main != "" {
		s.Known = append(s.Known, l.Java.Main)
	}
	s.Library = l.a.Needs.Library
	if l.a.Solution != nil {
		s.Defined = structure.Defined(l.a.Solution.Files)
		s.Called = l.called(s.Defined)
	}
	l.a.Needs.Syntax = true
	return nil
}

type structureLoader struct {
	*loader
	structureTable
	at string
	// language is the one that the rules are written for, or nil if nothing shows it.
	language *source.Language
	// err is the first complaint.
	err error
}

// demand complains at the line of key unless all is well.
func (t *structureLoader) demand(well bool, key, format string, args ...any) {
	if !well && t.err == nil {
		t.err = t.errorf(t.at+key, format, args...)
	}
}

func (t *structureLoader) read() (structure.Rule, error) {
	r := structure.Rule{ID: t.ID, Text: t.Text, Points: t.Points, Note: t.Note, Classes: t.Classes}
	_, unknown := t.a.Rule(t.ID)
	taken := unknown == nil ||
		slices.ContainsFunc(t.a.Structure.Rules, func(other structure.Rule) bool { return other.ID == t.ID })
	t.demand(!taken, "id", "there is already a rule %q; give this one another id", t.ID)
	t.demand(validID().MatchString(t.ID), "id", `a structure rule needs an id of letters, digits and hyphens, `+
		`like id = "extra-fields"`)
	t.demand(t.Text != "", "text", `rule %s needs text = "a sentence that tells the student what it demands"`, t.ID)
	t.demand(t.Points >= 0 && t.Points <= maxPoints, "points",
		"points are what a breach costs, from 0 to %d, without a minus", maxPoints)
	t.demand(!t.Note || t.Points == 0, "points", "a note costs nothing; remove either points or note")
	t.match("classes", t.Classes, simpleName(), `a simple name, like "Player"`)
	switch t.Once {
	case nil, false:
	case true:
		r.Once = t.ID
	default:
		r.Once, _ = t.Once.(string)
		t.demand(r.Once != "", "once", `once must be true, or a name that several rules share, like once = "skeleton"`)
	}
	r.Check = t.check()
	r.Languages, r.OfClasses = t.languages(r.Check), len(t.Classes) > 0 && len(t.a.Needs.Classes) > 0
	return r, t.err
}

func (t *structureLoader) unchanged() structure.Check {
	u := structure.Unchanged{Members: t.names("unchanged", *t.Unchanged), Setting: t.Starter}
	if t.language != source.Python {
		t.needClasses("unchanged")
	}
	files, where := t.a.Provided, "provided/"
	if t.Starter != "" {
		dir, ok := t.Settings[t.Starter]
		t.demand(ok, "starter", `starter names a setting; add %s = "" under [settings]`, t.Starter)
		if dir == "" {
			return t.awaitingStarter(u)
		}
		tree, err := source.Read(dir)
		t.demand(err == nil, "starter", "the setting %s must name the folder of the starter files: %v", t.Starter, err)
		if err != nil {
			return u
		}
		files, where = tree.Files, dir
		t.a.Structure.starters = append(t.a.Structure.starters, tree.Hash())
		t.a.Structure.Starter = append(t.a.Structure.Starter, files...)
	}
	u, err := u.From(t.starterLanguage(), files, t.Classes)
	t.demand(err == nil, "unchanged", "the original code is taken from %s, but %v; correct the name or the folder",
		where, err)
	return u
}

func (t *structureLoader) awaitingStarter(u structure.Unchanged) structure.Check {
	if !t.options.ProvidedAsStarter {
		return u
	}
	given, err := u.From(t.starterLanguage(), t.a.Provided, t.Classes)
	if err != nil {
		t.a.Structure.NoStarter = fmt.Errorf("%s: rule %s compares with provided/, but %w", t.a.Dir, t.ID, err)
		return u
	}
	return given
}
