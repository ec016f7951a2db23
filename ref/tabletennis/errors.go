package tabletennis

import "fmt"

// A Cause says why an input is refused.
type Cause string

// The causes of a [ParseError].
const (
	MissingCount    Cause = "the input does not start with the number of players"
	WrongCount      Cause = "the count does not fit the list of players"
	BadRating       Cause = "a rating is not a whole number from 1 to 1,000,000"
	MissingName     Cause = "a player has no name"
	NameWithSpace   Cause = "a name has a space"
	RepeatedName    Cause = "a name is repeated"
	MissingZero     Cause = "the closing 0 is missing"
	EarlyZero       Cause = "a 0 comes before the end of the line"
	MissingFinished Cause = "FINISHED! is missing"
	TooLarge        Cause = "the input is larger than 128 MiB"
)

// A ParseError is the first defect of an input.
type ParseError struct {
	// Line counts from 1, blank lines included. What is missing at the end of
	// the input is reported on the last line that has text.
	Line  int
	Cause Cause
	cure  string
}

// Error gives the line, the cause and the cure. Its wording is not promised.
func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d: %s: %s", e.Line, e.Cause, e.cure)
}

// quote makes a piece of input short and safe enough for a message.
func quote(text string) string {
	const most = 40
	shown := 0
	for i := range text {
		shown++
		if shown > most {
			return fmt.Sprintf("%q...", text[:i])
		}
	}
	return fmt.Sprintf("%q", text)
}
