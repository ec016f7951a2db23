package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/builtin/kit"
)

// Load reads the assignment in files. Messages call the folder dir, and its last element is the name.
func Load(files fs.FS, dir string, settings map[string]string) (*Assignment, error) {
	content, err := readText(files, manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s, so it is not an assignment; the assignment comes first on the command line", dir, manifestName)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	l := &loader{a: &Assignment{Name: filepath.Base(absolute), Files: files}}
	l.document, err = decode(filepath.Join(dir, manifestName), content, &l.manifest)
	// A newer format may well have keys that are unknown here, so its number is the better complaint.
	if l.Format > format || (err == nil && l.Format != format) {
		return nil, l.errorf("format", "this umpire reads format %d; write `format = %d`, or upgrade umpire for a newer one", format, format)
	} else if err != nil {
		return nil, err
	}
	if l.a.Samples, err = readSamples(files); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	if err := l.applySettings(settings); err != nil {
		return nil, err
	}
	for _, step := range []func() error{l.readHeader, l.readLimits, l.readKit, l.readRules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l.a, nil
}

type loader struct {
	manifest
	*document
	a   *Assignment
	kit *kit.Kit
}

func names[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (l *loader) applySettings(overrides map[string]string) error {
	for _, name := range names(overrides) {
		if _, ok := l.Settings[name]; !ok {
			return fmt.Errorf("%s has no setting %q; %s", l.a.Name, name, oneOf(name, names(l.Settings)))
		}
		l.Settings[name] = overrides[name]
	}
	l.a.Settings = l.Settings
	return nil
}

func (l *loader) readHeader() error {
	l.a.Title = cmp.Or(l.Title, l.a.Name)
	l.a.Paced = l.Input == "paced"
	if modes := []string{"piped", "paced"}; l.Input != "" && !slices.Contains(modes, l.Input) {
		return l.errorf("input", "unknown input %q; %s", l.Input, oneOf(l.Input, modes))
	}
	return nil
}

func (l *loader) readLimits() error {
	limit, err := time.ParseDuration(cmp.Or(l.Limits.Time, "3s"))
	if err != nil || limit <= 0 {
		return l.errorf("limits.time", `time must be positive and have a unit, like "2s" or "500ms"`)
	}
	output, err := l.size("output", cmp.Or(l.Limits.Output, "8MiB"), humanize.KiByte, humanize.GiByte)
	if err != nil {
		return err
	}
	memory, err := l.size("memory", cmp.Or(l.Limits.Memory, "512MiB"), 64*humanize.MiByte, humanize.TiByte)
	l.a.Limits.Time, l.a.Limits.Output, l.a.Limits.Memory = limit, int(output), int64(memory)
	return err
}

func (l *loader) size(key, written string, least, most uint64) (uint64, error) {
	size, err := humanize.ParseBytes(written)
	if err != nil || size < least || size > most {
		return 0, l.errorf("limits."+key, `%s must be a size from %s to %s, written like "256MiB"`, key, humanize.IBytes(least), humanize.IBytes(most))
	}
	return size, nil
}

func (l *loader) readKit() error {
	kits := builtin.Kits()
	newKit, ok := kits[l.Builtin]
	if !ok {
		return l.errorf("builtin", "unknown builtin %q; %s", l.Builtin, oneOf(l.Builtin, names(kits)))
	}
	var err error
	if l.kit, err = newKit(l.Settings); err != nil {
		return l.errorf("settings", "%w", err)
	}
	l.a.Reference, l.a.Valid, l.a.Invalid = l.kit.Reference, l.kit.Generators["any"], l.kit.Invalid
	return nil
}

func (l *loader) readRules() error {
	if len(l.Rules) == 0 {
		return l.errorf("", "there is no rule; add a [[rule]] table")
	}
	for i, table := range l.Rules {
		at := fmt.Sprintf("rule.%d.", i)
		if _, err := l.a.Rule(table.ID); err == nil {
			return l.errorf(at+"id", "there is already a rule %q; give this one another id", table.ID)
		}
		if err := l.validateRule(at, table); err != nil {
			return err
		}
		rule, err := l.readRule(at, table)
		if err != nil {
			return err
		}
		l.a.Rules = append(l.a.Rules, rule)
	}
	return nil
}

var validID = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

const maxPoints, maxWeight = 1_000_000, 1_000

func (l *loader) validateRule(at string, t ruleTable) error {
	switch {
	case !validID.MatchString(t.ID):
		return l.errorf(at+"id", `a rule needs an id of letters, digits and hyphens, like id = "empty-list"`)
	case t.Text == "":
		return l.errorf(at+"text", `rule %s needs text = "a sentence that tells the student what it demands"`, t.ID)
	case !(t.Points >= 0 && t.Points <= maxPoints):
		return l.errorf(at+"points", "points must be from 0 to %d", maxPoints)
	case t.Note && t.Points > 0:
		return l.errorf(at+"points", "a note costs nothing; remove either points or note")
	case t.Weight != nil && (*t.Weight < 1 || *t.Weight > maxWeight):
		return l.errorf(at+"weight", "weight must be from 1 to %d", maxWeight)
	case t.Samples && len(l.a.Samples) == 0:
		return l.errorf(at+"samples", "there are no samples; add samples/NAME.in and samples/NAME.out")
	case t.Generate == "" && !t.Samples:
		return l.errorf(at+"generate", "rule %s would test nothing; set generate, or samples = true", t.ID)
	}
	return nil
}

func (l *loader) readRule(at string, t ruleTable) (Rule, error) {
	rule := Rule{ID: t.ID, Text: t.Text, Points: t.Points, Note: t.Note}
	if t.Samples {
		for _, s := range l.a.Samples {
			rule.Inputs = append(rule.Inputs, s.Input)
		}
	}
	if t.Generate != "" {
		if rule.Generate = l.kit.Generators[t.Generate]; rule.Generate == nil {
			return rule, l.errorf(at+"generate", "unknown generator %q; %s", t.Generate, oneOf(t.Generate, names(l.kit.Generators)))
		}
		rule.Weight = *cmp.Or(t.Weight, new(1))
	}
	judge, ok := l.kit.Judges[t.Judge]
	if !ok {
		return rule, l.errorf(at+"judge", "unknown judge %q; %s", t.Judge, oneOf(t.Judge, names(l.kit.Judges)))
	}
	rule.Judge, rule.View = judge.Judge, judge.View
	return rule, nil
}
