package intake

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const maxIDBytes = 120

// reservedName matches what Windows takes for a device, whatever extension follows.
var reservedName = text.Pattern(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// assignIDs makes every ID safe as a file name and unique in any letter case. Students who wish
// for the same ID all lose it: were one to keep it, a newcomer could take over another's adjustments.
func assignIDs(students []*student) {
	for _, s := range students {
		s.ID = safeID(s.ID)
	}
	for _, s := range clashing(students) {
		if s.spareID != "" {
			s.ID = safeID(s.spareID)
		}
	}
	for clashes := clashing(students); len(clashes) > 0; clashes = clashing(students) {
		for _, s := range clashes {
			s.ID += "-" + tag(s.ID+"/"+s.key)
		}
	}
}

func clashing(students []*student) []*student {
	count := map[string]int{}
	for _, s := range students {
		count[fold(s.ID)]++
	}
	return lists.Where(students, func(s *student) bool { return count[fold(s.ID)] > 1 })
}

// fold joins at least the names that any disk does. Windows compares in upper case, macOS folded.
func fold(id string) string {
	return norm.NFKC.String(cases.Fold().String(strings.ToUpper(norm.NFKC.String(id))))
}

// safeID tags a name that it has to change, so that the outcome is no other student's.
func safeID(name string) string {
	id := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, name)
	id = strings.Trim(strings.ToValidUTF8(id[:min(len(id), maxIDBytes)], ""), ". ")
	if id == "" || reservedName().MatchString(id) {
		id = "_" + id
	}
	if id != name {
		id += "-" + tag(name)
	}
	return id
}

func tag(s string) string { return fmt.Sprintf("%.3x", sha256.Sum256([]byte(s))) }
