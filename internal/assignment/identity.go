package assignment

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

// verdictHash goes by what the manifest says, and not by how it is written. It names the keys
// that it leaves out, so that a new key counts unless someone decides otherwise.
func (l *loader) verdictHash(files *recorder) string {
	m := l.manifest
	m.Title, m.Marks = "", marksTable{}
	m.Rules, m.Structure = slices.Clone(m.Rules), slices.Clone(m.Structure)
	for i := range m.Rules {
		m.Rules[i].Points = 0
	}
	for i := range m.Structure {
		m.Structure[i].Points, m.Structure[i].Once = 0, nil
	}
	said, err := json.Marshal(m)
	if err != nil {
		return l.a.Hash // JSON has no inf or nan
	}
	_, rest := files.parts(ManifestName)
	return l.a.Structure.extend(fmt.Sprintf("%x", sha256.Sum256(append(said, rest...))))
}

// Identity returns what the assignment is recognised by after it was edited, renamed or moved.
func (a *Assignment) Identity() *result.Identity {
	place := a.Dir
	if absolute, err := filepath.Abs(place); err == nil && len(a.Places()) > 0 {
		place = absolute
	}
	id := &result.Identity{Place: digest(place)}
	id.Rules = lists.Map(a.Rules, func(r Rule) string { return r.ID })
	if a.Solution != nil {
		id.Solution = lists.Map(a.Solution.Files, func(f source.File) string { return digest(string(f.Data)) })
	}
	id.Samples = lists.Map(a.Samples, func(s form.Sample) string { return digest(string(s.Input), string(s.Output)) })
	if len(a.Samples) == 0 {
		demands := lists.Map(a.Rules, func(r Rule) string { return r.Text })
		script, _ := readText(a.Files, scriptName) // there may be none
		id.Samples = []string{digest(append(demands, script)...)}
	}
	return id
}

// digest is a short hash that ignores how an editor spaces a text.
func digest(texts ...string) string {
	sum := sha256.New()
	for _, t := range texts {
		_, _ = fmt.Fprintf(sum, "%q", strings.Fields(t))
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}
