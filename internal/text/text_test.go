package text

import (
	"encoding/binary"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/test/testenv"
)

func inUTF16(s string, order binary.AppendByteOrder) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func TestDecode(t *testing.T) {
	const line = "1500 Zoë €\r\n"
	little, big := binary.LittleEndian, binary.BigEndian
	for _, c := range []struct{ saved, want, encoding string }{
		{"", "", ""},
		{line, line, ""},
		{"one\x00two\n", "one\x00two\n", ""},
		{"\x00\x00\x00\x00", "\x00\x00\x00\x00", ""},
		{"\ufeff" + line, line, "UTF-8 with a byte order mark"},
		{"\ufeff\ufeff" + line, line, "UTF-8 with a byte order mark"},
		{inUTF16(line, little), line, "UTF-16"},
		{inUTF16("plain\n", little), "plain\n", "UTF-16"},
		{inUTF16("\ufeff卓球🏓", little), "卓球🏓", "UTF-16"},
		{inUTF16("1 Александра\n2 Екатерина\n", little), "1 Александра\n2 Екатерина\n", "UTF-16"},
		{inUTF16("\ufeffab", little) + "c", "ab\ufffd", "UTF-16"},
		{inUTF16(line, big), line, "UTF-16 (big-endian)"},
		{inUTF16("\ufeff"+line, big), line, "UTF-16 (big-endian)"},
		{"1500 Zo\xeb \x80\r\n", line, "Windows-1252"},
		{"\ufeffZo\xeb", "Zoë", "Windows-1252"},
	} {
		if got, encoding := Decode([]byte(c.saved)); got != c.want || encoding != c.encoding {
			t.Errorf("Decode(%q) = %q, %q; want %q, %q", c.saved, got, encoding, c.want, c.encoding)
		}
	}
}

func TestRewriting(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{NormalizeNewlines("a\r\nb\rc\n\r"), "a\nb\nc\n\n"},
		{Valid([]byte("é\xff\ufffd\x00\xc3")), "é\\xFF\ufffd\x00\\xC3"},
		{Safe("a\tb \n\u00a0é"), "a\tb \n\u00a0é"},
		{Safe("\x1b[2J\r\x7f\u009b\u202e\u2028\uffff\xff"), `\x1B[2J\r\x7F<U+009B><U+202E><U+2028><U+FFFF>\xFF`},
		{Visible(" Zoë 卓球  "), " Zoë 卓球␣␣"},
		{Visible("a\t\r\n"), `a\t\r\n`},
		{
			Visible("\u00a0\u200b\u00ad\ufeff\ufe0f\u3164\u2800"),
			"<U+00A0><U+200B><U+00AD><U+FEFF><U+FE0F><U+3164><U+2800>",
		},
		{Clip("abc", 3), "abc"},
		{Clip("abcd", 3), "abc… (1 more byte cut)"},
		{Clip("a🏓", 4), "a… (4 more bytes cut)"},
		{Clip("ab", -1), "… (2 more bytes cut)"},
		{Count(1, "case"), "1 case"},
		{Count(0, "case"), "0 cases"},
		{Count(1000, "case"), "1,000 cases"},
		{Count(1234567, "mismatch"), "1,234,567 mismatches"},
		{Count(2, "entry"), "2 entries"},
		{Count(2, "key"), "2 keys"},
		{Count(-123456, "case"), "-123,456 cases"},
		{ShellQuote("./a.out", "--seed=1", "my file"), "./a.out --seed=1 'my file'"},
		{ShellQuote("a=b"), "'a=b'"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"table-tennis", "bmi", "books", "boxes", "Team"}
	for word, want := range map[string]string{
		"tabletennis": "table-tennis", "BMI": "bmi", "bim": "bmi", "boxs": "boxes", "boxks": "books",
		"taem": "Team", "": "", "x": "", "cat": "", "calculator": "",
	} {
		if got := Nearest(word, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestShellReadsQuotedWordsBack(t *testing.T) {
	words := []string{"", "a b", "it's", `"\`, "$HOME", "*", "~", "#", "{a,b}", "=x", "two\nlines", "é", "!", ";"}
	command := ShellQuote(append([]string{"printf", "%s|"}, words...)...)
	got, err := exec.Command(testenv.Need(t, "sh"), "-c", command).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
		t.Errorf("%s printed %q (%v), want %q", command, got, err, want)
	}
}
