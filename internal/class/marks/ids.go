package marks

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// idSource is where to look an id up. It is there even if no marks have been written yet.
const idSource = "the names of the files in results/"

// An idIndex finds students by their ids as a spreadsheet gives them back.
type idIndex struct {
	ids []string
	// byText and byNumber list the ids that a cell may stand for.
	byText, byNumber map[string][]string
}

func newIDIndex(students []result.Student) *idIndex {
	r := &idIndex{byText: map[string][]string{}, byNumber: map[string][]string{}}
	for _, s := range students {
		r.ids = append(r.ids, s.ID)
		for _, form := range slices.Compact([]string{fold(s.ID), fold(guard(s.ID))}) {
			r.byText[form] = append(r.byText[form], s.ID)
		}
		if allDigits(s.ID) {
			r.byNumber[wholeNumber(s.ID)] = append(r.byNumber[wholeNumber(s.ID)], s.ID)
		}
	}
	return r
}

func fold(s string) string { return strings.ToLower(norm.NFC.String(trim(s))) }

// wholeNumber returns 7 for 007, 7.0 and 7,00, and "" for what is no whole number. 7,000 may be thousands.
func wholeNumber(s string) string {
	whole, decimals, _ := strings.Cut(strings.Replace(s, ",", ".", 1), ".")
	if !allDigits(whole) || strings.Trim(decimals, "0") != "" || len(decimals) == 3 {
		return ""
	}
	return strings.TrimLeft(whole[:len(whole)-1], "0") + whole[len(whole)-1:]
}

// exact returns the ids that cell spells out.
func (r *idIndex) exact(cell string) []string {
	if ids := r.byText[fold(cell)]; ids != nil {
		return ids
	}
	return r.byText[fold(unwrap(cell))]
}

// fitting returns the ids that cell may stand for. spelt holds the ids that the file spells out:
// 7 is surely not 007 if 007 has a row of its own.
func (r *idIndex) fitting(cell string, spelt map[string]bool) []string {
	ids := slices.Clone(r.exact(cell))
	if bare := unwrap(cell); ids == nil || !strings.HasPrefix(bare, "0") {
		ids = lists.Add(ids, r.byNumber[wholeNumber(bare)]...)
		if len(ids) > 1 {
			ids = slices.DeleteFunc(ids, func(id string) bool {
				return spelt[id] && id != bare && strings.HasPrefix(id, "0")
			})
		}
	}
	return ids
}

// find returns the one id that fits.
func (r *idIndex) find(cell string, spelt map[string]bool) (string, error) {
	ids := r.fitting(cell, spelt)
	switch shown := text.Clip(cell, 100); {
	case len(ids) == 1:
		return ids[0], nil
	case len(ids) > 1:
		return "", fmt.Errorf("the id %q could be %s; format the column as text, "+
			"and give each of them a row with the id in full", shown, strings.Join(ids, " or "))
	case cell == "":
		return "", fmt.Errorf("this row has no id; copy it from %s, or delete the row", idSource)
	case strings.Contains(strings.ToUpper(cell), "E+"):
		return "", fmt.Errorf("the spreadsheet has shortened an id to %q; "+
			"format the column as text, and copy the ids from %s", shown, idSource)
	default:
		cure := "copy the id from " + idSource + ", or delete the row"
		if near := text.Nearest(shown, r.ids); near != "" && !allDigits(near) {
			cure = fmt.Sprintf("did you mean %q? If not, %s", near, cure)
		}
		return "", fmt.Errorf("no student has the id %q; %s", shown, cure)
	}
}
