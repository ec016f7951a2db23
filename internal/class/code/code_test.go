package code_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/code"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

func kept(name, text string, starter ...source.File) *result.Code {
	return code.Of(lang.Request{Tree: &source.Tree{Files: []source.File{{Path: name, Data: []byte(text)}}}}, starter)
}

const inPython = `def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2

def spread(values):
    low = high = values[0]
    for value in values:
        if value < low:
            low = value
        if value > high:
            high = value
    return high - low

numbers = [int(word) for word in input().split()]
print(f"median {median(numbers)}", "spread", spread(numbers))
`

const inC = `#include <stdio.h>
int main(void) {
    int count = 0, low = 0, high = 0, value, total = 0;
    while (scanf("%d", &value) == 1) {
        if (count == 0 || value < low) low = value;
        if (count == 0 || value > high) high = value;
        total += value;
        count++;
    }
    if (count == 0) return 1;
    printf("%d %d\n", high - low, total / count);
    return 0;
}
`

func TestCopies(t *testing.T) {
	for _, test := range []struct {
		name, file, original string
		edits                []string
		same                 bool
	}{
		{"names", "a.py", inPython, []string{"ordered", "xs", "spread(", "width(", "low", "char", "numbers", "new"},
			true},
		{"one of two namesakes", "a.py", inPython, []string{"(values):\n    o", "(v):\n    o", "d(values)\n", "d(v)\n"},
			true},
		{
			"comments and layout", "a.py", inPython,
			[]string{"):\n", "):  # mine\n", "    middle =", "    '''Mine.'''\n\n    middle=", `"`, "'"},
			true,
		},
		{"a comparison", "a.py", inPython, []string{"< low", "<= low"}, false},
		{"another variable", "a.py", inPython, []string{"high - low", "low - high"}, false},
		{"C", "a.c", inC, []string{"total", "sum", " {\n", "\r\n/* mine */ {\r\n", "    ", "\t"}, true},
		{"a number in C", "a.c", inC, []string{"return 1", "return 2"}, false},
	} {
		edited := strings.NewReplacer(test.edits...).Replace(test.original)
		a, b := kept(test.file, test.original).Likeness, kept("other-"+test.file, edited).Likeness
		if edited == test.original || a == "" || b == "" || (a == b) != test.same {
			t.Errorf("%s: got %q and %q", test.name, a, b)
		}
	}
}

func TestStarterCodeAndShortProgramsAreNoCopies(t *testing.T) {
	starter := source.File{Path: "a.py", Data: []byte(inPython)}
	for name, c := range map[string]*result.Code{
		"short":           kept("a.py", "a, b = map(int, input().split())\nprint(a + b)\n"),
		"the starter":     kept("a.py", inPython, starter),
		"one line filled": kept("a.py", inPython+"print(len(numbers))\n", starter),
	} {
		if c.Likeness != "" {
			t.Errorf("%s can be taken for a copy", name)
		}
	}
}

func TestColoursFallOnTheirWords(t *testing.T) {
	for name, test := range map[string][2]string{
		"a.py":   {"s = 'ä'  # é\r\nif s: pass", "s:'ä' c:# é k:if k:pass"},
		"a.c":    {"/* ä */ return 10;", "c:/* ä */ k:return v:10"},
		"A.java": {"class A { char c = 'ä'; }", "k:class f:A k:char s:'ä'"},
	} {
		file := kept(name, test[0]).Files[0]
		var got []string
		for _, run := range regexp.MustCompile(`\D\d+`).FindAllString(file.Colours, -1) {
			size, _ := strconv.Atoi(run[1:])
			if size = min(size, len(file.Text)); run[0] != 'p' {
				got = append(got, run[:1]+":"+file.Text[:size])
			}
			file.Text = file.Text[size:]
		}
		if strings.Join(got, " ") != test[1] {
			t.Errorf("%s: got %q, want %q", name, got, test[1])
		}
	}
}
