package cause

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// crashes put in plain words what a runtime or a sanitizer says. They speak of the proof alone.
var crashes = []struct {
	said  func() *regexp.Regexp
	words string
}{
	{text.Pattern(`^EOFError: EOF when|asked for more input than there is`),
		"The program reads on after its input has ended."},
	{text.Pattern(`^RecursionError|^(java\.lang\.)?StackOverflowError|stack overflow`),
		"The program runs out of stack, which is what happens when calls go too deep or never come back."},
	{text.Pattern(`^IndexError.*out of range|^[\w.]*IndexOutOfBoundsException|outside the bounds|` +
		`index that is outside|std::out_of_range'.*(_M_range_check|::at|::substr)`),
		"The program reaches outside a list, an array or a string."},
	{text.Pattern(`^IndexError.*pop from (an )?empty|^ValueError.*\b(max|min)\(\) .* empty`),
		"The program asks an empty list for an item."},
	{text.Pattern(`^[\w.]*ConcurrentModificationException|^RuntimeError.*changed size during iteration`),
		"The program changes a collection while a loop goes through it."},
	{text.Pattern(`^(Type|Attribute)Error.*'NoneType'`), "The program uses None where it needs a value."},
	{text.Pattern(`^[\w.]*NullPointerException.*is null`), "The program uses null where it needs an object."},
	{text.Pattern(`uses a null pointer`), "The program follows a pointer that is null."},
	{text.Pattern(`^ZeroDivisionError|^[\w.]*ArithmeticException.*/ by zero|divides by zero`),
		"The program divides by zero."},
	{text.Pattern(`^NameError|^UnboundLocalError`), "The program uses a name that has no value at that point."},
	{text.Pattern(`^ValueError.*(invalid literal for int|could not convert string)|` +
		`^[\w.]*(NumberFormat|InputMismatch)Exception|std::invalid_argument'.*\bsto[ildf]`),
		"The program tries to make a number of some text that is not one number."},
	{text.Pattern(`memory that was (already )?freed`), "The program uses memory that it has already freed."},
	{text.Pattern(`signed integer that does not fit`), "A whole number grows too large for its type."},
}

var fileMissing = text.Pattern(`^FileNotFoundError|^[\w.]*(FileNotFound|NoSuchFile)Exception`)

func (e *Evidence) crash() Cause {
	if e.Form.Console && fileMissing().MatchString(e.Stop) {
		const words = "The program opens a file that is not there. Its input comes on standard input, as if typed."
		return Cause{Text: words, Whole: true, Alike: true}
	}
	for _, entry := range crashes {
		if entry.said().MatchString(e.Stop) {
			return Cause{Text: entry.words}
		}
	}
	return Cause{}
}

// filler is an int of the bytes that memory in C and C++ holds until the program sets it.
const filler = 0x5a5a5a5a

var longNumber = text.Pattern(`\b1515\d{6}\b`)

// unset needs the filler as a text, or a number so near the filler that a sum or a count has started from it.
func (e *Evidence) unset() Cause {
	const near = 100_000
	inC := len(e.Files) > 0 && source.CPP.Takes(e.Files[0].Language)
	if f := e.Proof.Failure; inC && strings.Contains(f.Got, "ZZZ") &&
		!strings.Contains(f.Want+string(e.Proof.Input), "Z") {
		return Cause{Text: "The answer comes from memory that was never given a value. " +
			"Such memory may hold anything, and here each byte of it starts as the letter Z."}
	}
	for _, digits := range longNumber().FindAllString(e.Proof.Failure.Got, -1) {
		n, _ := strconv.Atoi(digits)
		if inC && max(n-filler, filler-n) < near && !strings.Contains(string(e.Proof.Input), digits[:5]) &&
			!strings.Contains(e.Proof.Failure.Want, digits[:5]) {
			return Cause{Text: "The answer comes from a variable that was never given a value. " +
				"Such a variable may hold anything, and here it starts as " + strconv.Itoa(filler) + "."}
		}
	}
	return Cause{}
}
