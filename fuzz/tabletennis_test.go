package fuzz

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/ref/tabletennis"
)

// FuzzParse gives the table tennis parser raw bytes.
func FuzzParse(f *testing.F) {
	f.Fuzz(func(t *testing.T, input []byte) {
		parsed, err := tabletennis.Parse(bytes.NewReader(input))
		if err != nil {
			checkTournamentRefusal(t, input, err)
			return
		}
		again, err := tabletennis.Parse(bytes.NewReader(parsed.Format()))
		if err != nil || !reflect.DeepEqual(parsed, again) {
			t.Fatalf("%+v came back from Format as %+v, %v", parsed, again, err)
		}
	})
}

func checkTournamentRefusal(t *testing.T, input []byte, err error) {
	refusal, ok := errors.AsType[*tabletennis.ParseError](err)
	if !ok || refusal.Cause == "" {
		t.Fatalf("no cause in %v", err)
	}
	lines := 1 + bytes.Count(input, []byte("\n")) + bytes.Count(input, []byte("\r"))
	if refusal.Line < 1 || refusal.Line > lines {
		t.Fatalf("%v, of at most %d lines", err, lines)
	}
	if message := err.Error(); !utf8.ValidString(message) || strings.ContainsFunc(message, unicode.IsControl) {
		t.Fatalf("%q is not safe for a terminal", message)
	}
}

// FuzzEvaluate compares the reference with a second evaluator that shares no code
// with it. Both must accept the same plain text, and print the same for it.
func FuzzEvaluate(f *testing.F) {
	f.Fuzz(func(t *testing.T, input string) {
		if strings.ContainsFunc(input, func(r rune) bool { return r == '\r' || r > unicode.MaxASCII }) {
			return // encodings are FuzzParse's
		}
		want, valid := evaluateSimply(input)
		parsed, err := tabletennis.Parse(strings.NewReader(input))
		if valid != (err == nil) {
			t.Fatalf("the simple evaluator says valid = %v, and Parse says %v", valid, err)
		}
		if !valid {
			return
		}
		var got strings.Builder
		if err := parsed.Report(&got, tabletennis.Separator); err != nil {
			t.Fatal(err)
		}
		if got.String() != want {
			t.Fatalf("the reference prints\n%s\nand the simple evaluator\n%s", &got, want)
		}
	})
}

// evaluateSimply returns the output for an input, or false if that is invalid.
func evaluateSimply(input string) (string, bool) {
	players, lines, ok := splitTournament(input)
	if !ok {
		return "", false
	}
	var names, lineNames []string
	var before []int
	for _, fields := range players {
		rating, err := strconv.Atoi(fields[0])
		if err != nil || rating < 1 || rating > 1_000_000 || len(fields) != 2 || slices.Contains(names, fields[1]) {
			return "", false
		}
		names, before = append(names, fields[1]), append(before, rating)
	}
	after := slices.Clone(before)
	out := "Current List\n" + listSimply(names, before) + "Processing Player's Matches for a Tournament\n"
	for i, fields := range lines {
		name := fields[0]
		results, ok := resultsSimply(fields[1:])
		if !ok || slices.Contains(lineNames, name) {
			return "", false
		}
		lineNames = append(lineNames, name)
		out += fmt.Sprint("Player Number ", i+1, " --- ", name)
		who := slices.Index(names, name)
		if who < 0 {
			out += " is not in list! No results processed.\n"
			continue
		}
		out += "\n"
		for _, result := range results {
			change, sentence := playSimply(name, before[who], result)
			after[who] += change
			out += sentence
		}
	}
	return out + "Updated List\n" + listSimply(names, after) + "Normal Termination of Program 1\n", true
}

// splitTournament returns the fields of each line of the two parts.
func splitTournament(input string) (players, lines [][]string, ok bool) {
	var rows [][]string
	for line := range strings.Lines(input) {
		if fields := strings.Fields(line); len(fields) > 0 {
			rows = append(rows, fields)
		}
	}
	end := slices.IndexFunc(rows, func(fields []string) bool { return fields[0] == "FINISHED!" })
	if end < 0 || len(rows[0]) != 1 {
		return nil, nil, false
	}
	count, err := strconv.Atoi(rows[0][0])
	if err != nil || count < 0 || count >= end {
		return nil, nil, false
	}
	return rows[1 : 1+count], rows[1+count : end], true
}

func resultsSimply(fields []string) (results []int, ok bool) {
	for i, field := range fields {
		n, err := strconv.Atoi(field)
		if err != nil || n < -1_000_000 || n > 1_000_000 {
			return nil, false
		}
		if n == 0 {
			return results, i == len(fields)-1
		}
		results = append(results, n)
	}
	return nil, false
}

func playSimply(name string, rating, result int) (change int, sentence string) {
	opponent := max(result, -result)
	// The first band ends at 12, and each of the next nine is 25 wide.
	row := min((max(rating-opponent, opponent-rating)+12)/25, 10)
	points := []int{8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50}[row]
	if won, favourite := result > 0, rating > opponent; won == favourite {
		points = []int{8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0}[row]
	}
	switch {
	case points == 0:
		return 0, "No adjustment necessary for " + name + " as ratings differential is too large.\n"
	case result > 0:
		return points, fmt.Sprint("Adjusting ratings upward by ", points, " for ", name,
			"; he/she has beaten a player of rating ", opponent, ".\n")
	default:
		return -points, fmt.Sprint("Adjusting ratings downward by ", points, " for ", name,
			"; he/she has lost to a player of rating ", opponent, ".\n")
	}
}

func listSimply(names []string, ratings []int) string {
	list := "The Table Tennis Players with their ratings are:\n"
	for i, name := range names {
		list += fmt.Sprint(name, ": ", ratings[i], "\n")
	}
	return list
}
