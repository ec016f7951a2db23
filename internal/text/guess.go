package text

import (
	"bytes"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The detectors that exist need a paragraph, while a program may have one word that is not ASCII.
// So each reading is priced by how surprising its characters are, in bits, and the cheapest wins.
const (
	asciiBits       = 5
	punctuationBits = 7
	symbolBits      = 8
	// commonBits is for a character in everyday use that is not among the most frequent.
	commonBits  = 14
	foreignBits = 20
	invalidBits = 40
	// oddBits is for a letter in a place where its script seldom has one.
	oddBits = 8
	// familiarBits comes off for each character of a word that the text is expected to have.
	familiarBits = 16

	maxSample = 4 << 10
)

// guess returns the script in which b reads most like writing.
func guess(b []byte, like string) *script {
	words := sample(b)
	var best *script
	least := math.Inf(1)
	for _, s := range scripts {
		reading := convert(words, s.encoding)
		if bits := s.rarity + s.surprise([]rune(reading)) - familiarity(reading, like); bits < least {
			best, least = s, bits
		}
	}
	return best
}

// sample returns the first words of b that are not ASCII, each once and with a space on each side.
func sample(b []byte) []byte {
	words, seen := []byte(" "), map[string]bool{}
	for start, i := 0, 0; i <= len(b) && len(words) < maxSample; i++ {
		if i < len(b) && b[i] >= '0' { // No lower byte is ever part of a longer character.
			continue
		}
		word := b[start:i]
		if first := bytes.IndexFunc(word, isBeyondASCII); first >= 0 && !seen[string(word)] {
			seen[string(word)] = true
			word = word[max(0, first-maxSample/2):]
			words = append(append(words, word[:min(len(word), maxSample)]...), ' ')
		}
		start = i + 1
	}
	return words
}

func isBeyondASCII(r rune) bool { return r >= utf8.RuneSelf }

func familiarity(reading, like string) (bits float64) {
	isLetter := func(r rune) bool { return isBeyondASCII(r) || unicode.IsLetter(r) }
	seen := map[string]bool{}
	for word := range strings.FieldsFuncSeq(reading, func(r rune) bool { return !isLetter(r) }) {
		if seen[word] || !strings.Contains(like, word) {
			continue
		}
		seen[word] = true
		for _, r := range word {
			if isBeyondASCII(r) {
				bits += familiarBits
			}
		}
	}
	return bits
}

func (s *script) surprise(reading []rune) (bits float64) {
	for i, r := range reading {
		if !isBeyondASCII(r) {
			bits += asciiBits
			continue
		}
		before, after := ' ', ' '
		if i > 0 && (i < 2 || reading[i-2] != '\\' || isBeyondASCII(reading[i-1])) { // The n of \n is no letter.
			before = reading[i-1]
		}
		if i+1 < len(reading) {
			after = reading[i+1]
		}
		bits += s.characterBits(r) + s.placeBits(before, r, after)
	}
	return bits
}

func (s *script) characterBits(r rune) float64 {
	switch at := strings.IndexRune(s.letters, unicode.ToLower(r)); {
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Co):
		return invalidBits
	case at >= 0:
		// Frequency falls with rank, by Zipf's law.
		rank := float64(utf8.RuneCountInString(s.letters[:at]))
		if s.kind == ideographic {
			return math.Log2(rank+20) + 2.5
		}
		return math.Log2(rank+3) + 1.5
	case r == '\u00a0':
		return asciiBits
	case strings.ContainsRune(punctuation, r):
		return punctuationBits
	case s.kind != ideographic && strings.ContainsRune(symbols, r):
		return symbolBits
	case s.isCommon(r):
		return commonBits
	}
	return foreignBits
}

func (s *script) isCommon(r rune) bool {
	if s.kind != ideographic {
		return s.kind == latin && unicode.IsLetter(r)
	}
	code, _ := s.encoding.NewEncoder().String(string(r))
	return len(code) > 1 && s.common[0] <= code && code <= s.common[1]
}

// placeBits prices a character by its neighbours.
func (s *script) placeBits(before, r, after rune) (bits float64) {
	if !unicode.In(r, unicode.L, unicode.M) || strings.ContainsRune(symbols, r) {
		if s.kind != ideographic && isBeyondASCII(before) && before != r && !strings.ContainsRune(punctuation, r) {
			bits += oddBits / 2
		}
		withinWord := unicode.IsLetter(before) && unicode.IsLetter(after)
		if s.kind != ideographic && withinWord && !strings.ContainsRune("’´·", r) {
			bits += oddBits
		}
		return bits
	}
	switch {
	case unicode.IsUpper(r) && unicode.IsLower(before), unicode.IsLower(r) && unicode.IsUpper(after):
		bits += oddBits
	case unicode.IsUpper(r):
		bits += 2
	}
	if s.kind == latin {
		if s.isOwn(r) && (s.isOwn(before) || s.isOwn(after)) {
			return min(bits, 2) // Programs list the letters of their language, as in "åäöÅÄÖ".
		}
		return bits + latinPlaceBits(before, r, after)
	}
	for _, neighbour := range []rune{before, after} {
		if !isBeyondASCII(neighbour) && unicode.IsLetter(neighbour) {
			bits += oddBits
		}
	}
	if s.kind == alphabetic && !unicode.IsLetter(before) && !unicode.IsLetter(after) {
		bits += oddBits / 2
	}
	return bits
}

func (s *script) isOwn(r rune) bool {
	return !s.mixed && strings.ContainsRune(s.letters, unicode.ToLower(r))
}

// latinPlaceBits relies on accented letters standing among plain ones, and consonants near vowels.
func latinPlaceBits(before, r, after rune) (bits float64) {
	if isBeyondASCII(before) && unicode.IsLetter(before) && before != r {
		bits += 3
	}
	mayBeWord := strings.ContainsRune("àèéåí", r)
	if !mayBeWord && !unicode.IsLetter(before) && (isBeyondASCII(after) || !unicode.IsLetter(after)) {
		bits += 2
	}
	switch beside := isVowel(before) && before != r || isVowel(after) && after != r; {
	case isVowel(r) && beside:
		bits += 2
	case !isVowel(r) && !beside:
		bits += 3
	}
	return bits
}

func isVowel(r rune) bool {
	bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(unicode.ToLower(r))))
	return strings.ContainsRune("aeiouyæøœı", bare)
}
