package game2048_test

import (
	"io"
	"strings"
	"testing"

	. "github.com/umpire/umpire/ref/game2048"
)

const opening = "1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n> "

func play(t *testing.T, input string, seed uint64) string {
	t.Helper()
	var out strings.Builder
	if err := Play(strings.NewReader(input), &out, seed); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSeedFixesTheTiles(t *testing.T) {
	const input = "o\na\nv\ny\no\na\nx\n"
	game := play(t, input, 7)
	for _, end := range []string{" \r\n", "\r"} {
		if again := play(t, "\ufeff"+strings.ReplaceAll(input, "\n", end), 7); again != game {
			t.Errorf("one seed gave\n%s\nand, with lines that end in %q,\n%s", game, end, again)
		}
	}
	if play(t, input, 8) == game {
		t.Error("two seeds gave one game")
	}
}

func TestOnlyDirectionsChangeTheGrid(t *testing.T) {
	for input, want := range map[string]string{
		"": opening, "x\no\n": opening, "up\nx\n": opening + "o right, v left, y up, a down, x quit\n\n> ",
	} {
		if got := play(t, input, 1); got != want {
			t.Errorf("%q gave %q, want %q", input, got, want)
		}
	}
}

// Each row counts in binary up to 15, wherever the tiles land.
func TestOneDirectionFillsTheGrid(t *testing.T) {
	full := strings.Repeat("1 2 4 8\n", 4) + "\n> "
	if got := play(t, strings.Repeat("o\n", 60), 3); !strings.HasSuffix(got, full+full) {
		t.Errorf("the game ends in\n%s", got[len(got)-2*len(full):])
	}
}

func TestGameEndsWhenNoMoveIsLeft(t *testing.T) {
	if got := play(t, strings.Repeat("o\na\nv\ny\n", 5000), 1); !strings.HasSuffix(got, "\n\nGame over.\n") {
		t.Errorf("the game ends in\n%s", got[len(got)-80:])
	}
}

func TestGridIsShownBeforeEachRead(t *testing.T) {
	keys, keyboard := io.Pipe()
	screen, shown := io.Pipe()
	go func() { shown.CloseWithError(Play(keys, shown, 1)) }()
	for _, key := range []string{"o\r", "\no\n", "x\n"} {
		got := make([]byte, len(opening))
		if _, err := io.ReadFull(screen, got); err != nil || !strings.HasSuffix(string(got), "\n\n> ") {
			t.Fatalf("shown %q, %v", got, err)
		}
		if _, err := io.WriteString(keyboard, key); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEndlessLineIsRefused(t *testing.T) {
	err := Play(strings.NewReader("o\n"+strings.Repeat("o", 1<<17)), io.Discard, 1)
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
