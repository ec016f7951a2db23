package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/ref/tabletennis"
)

// Invalid returns a tournament with exactly one defect, and the cause for which
// [tabletennis.Parse] refuses it. Every cause occurs but [tabletennis.TooLarge].
func Invalid(s gen.Source) ([]byte, tabletennis.Cause) {
	flaw := gen.Pick(s, defects()...)
	d := newDraft(Valid(s))
	flaw.plant(s, d)
	return d.text(), flaw.cause
}

type defect struct {
	cause tabletennis.Cause
	plant func(gen.Source, *draft)
}

func defects() []defect {
	return []defect{
		{tabletennis.MissingFinished, ending("", "FINISHED", "finished!", "Finished.")},
		{tabletennis.MissingZero, resultLines("NAME 1500", "NAME 1500 -1400", "NAME")},
		{tabletennis.EarlyZero, resultLines("NAME 0 1500 0", "NAME 1500 0 -1400 0", "NAME 1500 0 0")},
		{tabletennis.WrongCount, countTooHigh},
		{tabletennis.WrongCount, countTooLow},
		{tabletennis.WrongCount, func(s gen.Source, d *draft) { d.head = []string{strconv.Itoa(-s.Int(1, 9))} }},
		{tabletennis.MissingCount, lineAboveCount},
		{tabletennis.MissingCount, func(_ gen.Source, d *draft) { d.head = nil }},
		{tabletennis.MissingCount, func(_ gen.Source, d *draft) { *d = draft{} }},
		{
			tabletennis.BadRating,
			playerLines("0 NAME", "-1500 NAME", "1500.5 NAME", "1,500 NAME", "15O0 NAME", "NAME 1500"),
		},
		{tabletennis.BadRating, playerLines("1000001 NAME", "2147483648 NAME", "99999999999999999999 NAME")},
		{tabletennis.BadRating, resultLines("NAME 1500.5 0", "NAME -15O0 0", "NAME --1500 0", "NAME 1500 won 0")},
		{
			tabletennis.BadRating,
			resultLines("NAME 1000001 0", "NAME -1000001 0", "NAME -2147483648 0", "NAME 99999999999999999999 0"),
		},
		{tabletennis.MissingName, playerLines("1500")},
		{tabletennis.NameWithSpace, playerLines("1500 NAME LEE")},
		{tabletennis.NameWithSpace, resultLines("NAME LEE 0", "NAME LEE 1500 0")},
		{tabletennis.RepeatedName, twice(playerLines("1500 NAME", "1400 NAME"))},
		{tabletennis.RepeatedName, twice(resultLines("NAME 0", "NAME 1500 0"))},
	}
}

// A draft is a valid tournament as lines of text, ready to be spoilt.
type draft struct {
	head, players, results, end []string
	// unusedName is in neither part, so a record that bears it adds no second defect.
	unusedName string
}

func newDraft(t tabletennis.Tournament) *draft {
	text := string(t.Format())
	name := "ZED"
	for strings.Contains(text, name) {
		name += "D"
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	firstResult, last := 1+len(t.Players), len(lines)-1
	return &draft{
		head:       lines[:1],
		players:    slices.Clone(lines[1:firstResult]),
		results:    slices.Clone(lines[firstResult:last]),
		end:        lines[last:],
		unusedName: name,
	}
}

func (d *draft) text() []byte {
	var text []byte
	for _, line := range slices.Concat(d.head, d.players, d.results, d.end) {
		text = fmt.Appendln(text, line)
	}
	return text
}

// insert puts one of the records anywhere in part, with a real name for NAME.
func (d *draft) insert(s gen.Source, part, records []string) []string {
	record := strings.ReplaceAll(gen.Pick(s, records...), "NAME", d.unusedName)
	return slices.Insert(part, s.Int(0, len(part)), record)
}

func playerLines(records ...string) func(gen.Source, *draft) {
	return func(s gen.Source, d *draft) {
		d.players = d.insert(s, d.players, records)
		d.head = []string{strconv.Itoa(len(d.players))}
	}
}

func resultLines(records ...string) func(gen.Source, *draft) {
	return func(s gen.Source, d *draft) { d.results = d.insert(s, d.results, records) }
}

func twice(plant func(gen.Source, *draft)) func(gen.Source, *draft) {
	return func(s gen.Source, d *draft) {
		plant(s, d)
		plant(s, d)
	}
}

func ending(words ...string) func(gen.Source, *draft) {
	return func(s gen.Source, d *draft) { d.end = strings.Fields(gen.Pick(s, words...)) }
}

func countTooHigh(s gen.Source, d *draft) {
	d.head = []string{strconv.Itoa(len(d.players) + gen.Pick(s, 1, 2, 1000))}
}

func countTooLow(s gen.Source, d *draft) {
	d.players = d.insert(s, d.players, []string{"1500 NAME"})
}

func lineAboveCount(s gen.Source, d *draft) {
	d.head = []string{gen.Pick(s, "Players", "Spring Open", "2014 Spring Open", "# ratings"), d.head[0]}
}
