package game2048

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

const (
	prompt = "\n> "
	quit   = "x"
	help   = "o right, v left, y up, a down, x quit\n"
)

// Play runs the text interface until the player quits with x, the input ends or no
// move is left. It shows the grid before it reads each line, and answers an unknown
// command with the list of keys. The same seed and commands give the same game.
//
// An error means that reading or writing failed, or that a line is over 64 KiB.
func Play(in io.Reader, out io.Writer, seed uint64) error {
	random := rand.New(rand.NewPCG(seed, 0))
	lines := bufio.NewScanner(in)
	lines.Split(anyLineEnd())
	grid := New()
	answer := grid.String()
	for number := 1; grid.Running(); number++ {
		if _, err := io.WriteString(out, answer+prompt); err != nil {
			return err
		}
		if !lines.Scan() {
			if errors.Is(lines.Err(), bufio.ErrTooLong) {
				return fmt.Errorf("line %d is over 64 KiB; give one of o, v, y, a and x on each line", number)
			}
			return lines.Err()
		}
		switch command := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")); {
		case command == quit:
			return nil
		case len(command) == 1 && Direction(command[0]).valid():
			grid = grid.Move(Direction(command[0])).withTile(random)
			answer = grid.String()
		default:
			answer = help
		}
	}
	_, err := io.WriteString(out, answer+"\nGame over.\n")
	return err
}

// anyLineEnd ends a line at LF, CRLF or CR, as Java's readers and the judges do.
// It does not wait to see what follows a CR, since a player may be typing.
func anyLineEnd() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		line := data[start:]
		if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
			afterCR = line[end] == '\r'
			return start + end + 1, line[:end], nil
		}
		if atEOF && len(line) > 0 {
			return len(data), line, nil
		}
		return 0, nil, nil
	}
}

// withTile puts a 1 in a random empty cell, if there is one.
func (g Grid) withTile(random *rand.Rand) Grid {
	var empty []*int
	for y := range g {
		for x := range g[y] {
			if g[y][x] == 0 {
				empty = append(empty, &g[y][x])
			}
		}
	}
	if len(empty) > 0 {
		*empty[random.IntN(len(empty))] = 1
	}
	return g
}
