package marks

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/result"
)

// format writes a number as briefly as it can be, and never as -0 or with an exponent.
func format(n float64) string {
	n = result.Round(n)
	if n == 0 {
		return "0"
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// formatPoints writes points that were worked out, as the pages show them.
func formatPoints(n float64) string { return format(result.Hundredths(n)) }

func formatOptional(n *float64) string {
	if n == nil {
		return ""
	}
	return format(*n)
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// A numberReader reads the numbers of one file.
type numberReader struct {
	plain, grouped, clock *regexp.Regexp
	// pointIsDecimal is true of a file that cannot be from a place where a point groups thousands.
	pointIsDecimal bool
}

func newNumberReader(delimiter rune) numberReader {
	return numberReader{
		plain:          regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?$`),
		grouped:        regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`),
		clock:          regexp.MustCompile(`^(\d{1,5}):([0-5]\d)(?::([0-5]\d))?$`),
		pointIsDecimal: delimiter == ',',
	}
}

// read takes a point or a comma for the decimal mark. Its errors follow the cell's content.
func (r numberReader) read(cell string) (float64, error) {
	cell = strings.Replace(unwrap(cell), "−", "-", 1)
	if r.grouped.MatchString(cell) && (!r.pointIsDecimal || strings.Contains(cell, ",")) {
		whole := strings.NewReplacer(",", "", ".", "").Replace(cell)
		return 0, errors.New("could be thousands or decimals; write " + whole + " or " + cell + "0")
	}
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !r.plain.MatchString(cell) {
		return 0, errors.New("is not a plain number; write it like 4 or 4.5, with no unit, " +
			"formula or thousands separator")
	}
	return n, nil
}

// hours also reads a duration such as 26:30 or 26:30:00.
func (r numberReader) hours(cell string) (float64, error) {
	parts := r.clock.FindStringSubmatch(unwrap(cell))
	if parts == nil {
		return r.read(cell)
	}
	seconds := 0
	for _, part := range parts[1:] {
		n, _ := strconv.Atoi(part) // seconds that are left out are 0
		seconds = 60*seconds + n
	}
	return float64(seconds) / 3600, nil
}
