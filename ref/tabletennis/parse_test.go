package tabletennis_test

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"

	"github.com/umpire/umpire/ref/tabletennis"
)

func parse(t *testing.T, input string) tabletennis.Tournament {
	t.Helper()
	tournament, err := tabletennis.Parse(strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	return tournament
}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestParseReadsFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "2\n1500 ZOË\n1000000 O’NEIL\nZOË 1487 -1 0\nBOB 0\nFINISHED!\n"
	want := tabletennis.Tournament{
		Players: []tabletennis.Player{{Name: "ZOË", Rating: 1500}, {Name: "O’NEIL", Rating: 1_000_000}},
		Lines:   []tabletennis.Line{{Name: "ZOË", Results: []int{1487, -1}}, {Name: "BOB"}},
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, input := range map[string]string{
		"clean":                    clean,
		"BOM":                      "\ufeff" + clean,
		"UTF-16LE and CRLF":        asUTF16(with("\n", "\r\n"), binary.LittleEndian),
		"UTF-16BE":                 asUTF16(clean, binary.BigEndian),
		"Windows-1252":             with("Ë", "\xcb", "’", "\x92", "-", "\x96", " ", "\xa0"),
		"CR":                       with("\n", "\r"),
		"no final newline":         strings.TrimSuffix(clean, "\n"),
		"blank lines":              "\n" + with("\n", "\n \t\n\n"),
		"aligned columns":          with(" ", "    ", "\n", "  \n  "),
		"tabs":                     with(" ", "\t"),
		"no-break spaces":          with(" ", "\u00a0", "\n", "\u202f\n"),
		"plus signs":               with("1487", "+1487", "1500", "+1500"),
		"minus sign":               with("-", "\u2212"),
		"en dash":                  with("-", "\u2013"),
		"text beside FINISHED!":    with("!", "! at last"),
		"any bytes past FINISHED!": clean + "ZOË 0 0 \xff\n",
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, parse(t, input)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestParseKnowsAllOfWindows1252(t *testing.T) {
	for b := byte(0xff); b >= 0x80; b-- {
		letter := charmap.Windows1252.DecodeByte(b)
		if letter == '\u00a0' || letter == '\ufffd' { // a space; a byte that the code page leaves out
			continue
		}
		got := parse(t, "1\n1500 A"+string([]byte{b})+"\nFINISHED!\n").Players[0].Name
		if want := "A" + string(letter); got != want {
			t.Errorf("byte %#x: got %q, want %q", b, got, want)
		}
	}
}

func TestParseKeepsOddNames(t *testing.T) {
	const input = "4\n1 007\n2 FINISHED\n3 FINISHED!!\n4 A–B\n007 5 0\nFINISHED 0\nFINISHED!! -5 0\nfinished! 0\n" +
		"FINISHED!\n"
	if got := string(parse(t, input).Format()); got != input {
		t.Errorf("got\n%swant\n%s", got, input)
	}
}

func TestParseRefusesWithLineCauseAndCure(t *testing.T) {
	const ann = "1\n1500 ANN\n"
	for _, c := range []struct {
		input string
		line  int
		cause tabletennis.Cause
		cure  string
	}{
		{"", 1, tabletennis.MissingCount, "empty"},
		{"Spring Open\n0\nFINISHED!\n", 1, tabletennis.MissingCount, `"Spring Open"`},
		{"\n1500 ANN\nFINISHED!\n", 2, tabletennis.MissingCount, "alone on the first line"},
		{"-1\nFINISHED!\n", 1, tabletennis.WrongCount, `"-1"`},
		{"2\n1500 ANN\nANN 1400 0\nFINISHED!\n", 3, tabletennis.WrongCount, "ends after 1"},
		{"2\n1500 ANN\nFINISHED!\n", 3, tabletennis.WrongCount, "ends after 1"},
		{"99999999999999999999\n1500 ANN\n\n", 2, tabletennis.WrongCount, "ends after 1"},
		{ann + "1400 BOB\nFINISHED!\n", 3, tabletennis.WrongCount, "one more player"},
		{ann + "1400 !\nFINISHED!\n", 3, tabletennis.WrongCount, "one more player"},
		{"1\n0 ANN\nFINISHED!\n", 2, tabletennis.BadRating, `"0"`},
		{"1\n-5 ANN\nFINISHED!\n", 2, tabletennis.BadRating, `"-5"`},
		{"1\n1,500 ANN\nFINISHED!\n", 2, tabletennis.BadRating, `"1,500"`},
		{"1\n1000001 ANN\nFINISHED!\n", 2, tabletennis.BadRating, `"1000001"`},
		{"1\nANN 1500\nFINISHED!\n", 2, tabletennis.BadRating, "then the name"},
		{ann + "ANN 1400.5 0\nFINISHED!\n", 3, tabletennis.BadRating, `"1400.5"`},
		{ann + "ANN - 1400 0\nFINISHED!\n", 3, tabletennis.BadRating, `"-"`},
		{ann + "BOB -1000001 0\nFINISHED!\n", 3, tabletennis.BadRating, `"-1000001"`},
		{ann + "ANN -99999999999999999999 0\nFINISHED!\n", 3, tabletennis.BadRating, "digits"},
		{"1\n1500\nFINISHED!\n", 2, tabletennis.MissingName, "after the rating"},
		{"1\n1500 ANN LEE\nFINISHED!\n", 2, tabletennis.NameWithSpace, `"ANN LEE"`},
		{ann + "ANN LEE 1400 0\nFINISHED!\n", 3, tabletennis.NameWithSpace, `"ANN LEE"`},
		{"2\r\n1500 ANN\r\n\r\n1400 ANN\r\nFINISHED!\r\n", 4, tabletennis.RepeatedName, "line 2"},
		{ann + "BOB 0\nBOB 0\nFINISHED!\n", 4, tabletennis.RepeatedName, "line 3"},
		{ann + "ANN 1400\nFINISHED!\n", 3, tabletennis.MissingZero, "with 0"},
		{"1\r1500 ANN\rANN\rFINISHED!\r", 3, tabletennis.MissingZero, "with 0"},
		{ann + "ANN 0 1400 0\nFINISHED!\n", 3, tabletennis.EarlyZero, "remove it"},
		{ann + "ANN 0 BOB 0\nFINISHED!\n", 3, tabletennis.EarlyZero, `new line at "BOB 0"`},
		{ann + "ANN 0\n\n", 3, tabletennis.MissingFinished, "after this line"},
		{ann + "Finished\n", 3, tabletennis.MissingFinished, `"Finished"`},
		{
			"\x1b[2J" + strings.Repeat("é", 1000), 1, tabletennis.MissingCount,
			`"\x1b[2J` + strings.Repeat("é", 36) + `"...;`,
		},
	} {
		_, err := tabletennis.Parse(strings.NewReader(c.input))
		got, ok := errors.AsType[*tabletennis.ParseError](err)
		if !ok || got.Line != c.line || got.Cause != c.cause || !strings.Contains(got.Error(), c.cure) {
			t.Errorf("%q:\ngot  %v\nwant line %d: %s: ...%s...", c.input, err, c.line, c.cause, c.cure)
		}
	}
}

// endless counts the bytes of an input that has no end.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestParseStopsReadingAtTheLimit(t *testing.T) {
	var input endless
	_, err := tabletennis.Parse(&input)
	if got, ok := errors.AsType[*tabletennis.ParseError](err); !ok || got.Cause != tabletennis.TooLarge {
		t.Errorf("got %v, want %q", err, tabletennis.TooLarge)
	}
	if want := 128<<20 + 1; input.read != want {
		t.Errorf("read %d bytes, want %d", input.read, want)
	}
}

func TestParseDoesNotBlameTheInputForAFailedRead(t *testing.T) {
	broken := errors.New("broken disk")
	if _, err := tabletennis.Parse(iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v, want %v", err, broken)
	}
}
