package text

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const maxNameBytes = 120

// reservedName matches what Windows takes for a device, whatever extension follows.
var reservedName = Pattern(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// FileName makes a name safe for a file on every system. It tags one that it has to change, so that the
// outcome is not that of any other name.
func FileName(name string) string {
	safe := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, name)
	safe = strings.Trim(strings.ToValidUTF8(safe[:min(len(safe), maxNameBytes)], ""), ". ")
	if safe == "" || reservedName().MatchString(safe) {
		safe = "_" + safe
	}
	if safe != name {
		safe += "-" + Tag(name)
	}
	return safe
}

// FoldName joins at least the names that any disk does. Windows compares in upper case, macOS folded.
func FoldName(name string) string {
	return norm.NFKC.String(cases.Fold().String(strings.ToUpper(norm.NFKC.String(name))))
}

// Tag is a short code that tells s from its namesakes.
func Tag(s string) string { return fmt.Sprintf("%.3x", sha256.Sum256([]byte(s))) }

// Digest stands for some values, as they are printed, where only their sameness matters.
func Digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", values)))
}
