package compare

import "testing"

func TestModes(t *testing.T) {
	const same = 0
	for _, c := range []struct {
		o         Options
		want, got string
		line      int
	}{
		{Options{}, "a\nb\n", "a \r\nb\t\n\n\n", same},
		{Options{}, "a\nb\n", "a\n\nb\n", 2},
		{Options{}, "a\n", " a\n", 1},
		{Options{}, "1.0\n", "1\n", 1},
		{Options{Mode: Exactly}, "a\n", "a \n", 1},
		{Options{Mode: Exactly}, "a\n", "a\n\n", 2},
		{Options{Mode: ByTokens}, "a b\nc\n", " a\n\nb   c", same},
		{Options{Mode: ByTokens}, "a b c\n", "a\n\nb d", 3},
		{Options{Mode: ByTokens}, "a b\n", "ab\n", 1},
		{Options{Mode: AnyOrder}, "a\nb\na\n", "b \n\na\na", same},
		{Options{Mode: AnyOrder}, "a\nb\na\n", "b\nb\na\n", 2},
		{Options{Mode: AnyOrder}, "a\nb\n", "b\n", 2},
		{Options{Tolerance: 0.01}, "mean=98.333, 1000.", "mean=98.34, 1e3.", same},
		{Options{Tolerance: 0.01}, "1.00", "1.01", same},
		{Options{Tolerance: 0.01}, "0.00", "-0.00", same},
		{Options{Tolerance: 0.01}, "1.00", "1.011", 1},
		{Options{Tolerance: 0.01}, "1.00", "NaN", 1},
		{Options{Tolerance: 0.01}, "1 m", "1 km", 1},
		{Options{Tolerance: 0.01}, "1", "\x00", 1},
		{Options{ByValue: true}, "0.00 1.5", "-0.00 15e-1", same},
		{Options{ByValue: true}, "0.3", "0.30000000000000004", 1},
		{Options{Tolerance: 0.001}, "9007199254740993", "9007199254740992", 1},
		{Options{Tolerance: 0.001}, "9007199254740993", "9.007199254740992e15", 1},
		{Options{Tolerance: 0.001}, "9007199254740993", "9007199254740993.0", same},
		{Options{Tolerance: 0.1}, "1", "1.1", same},
		{Options{Tolerance: 0.1}, "0", "1e-999999999", same},
		{Options{Mode: AnyOrder, Tolerance: 0.5}, "1\n9007199254740993\n", "9007199254740992\n1\n", 1},
		// The first line fits both, and must leave the lower one to the second.
		{Options{Mode: AnyOrder, Tolerance: 1}, "x 1\nx 3\n", "x 2\nx 0\n", same},
		{Options{Mode: AnyOrder, Tolerance: 1}, "x 1\nx 3\n", "x 1\nx 0\n", 2},
		{Options{Mode: AnyOrder, Tolerance: 1}, "1\n", "\x00\n", 1},
	} {
		line := same
		if d := c.o.Compare(c.want, c.got); d != nil {
			line = d.Line
		}
		if line != c.line {
			t.Errorf("%+v, %q against %q: line %d, want %d", c.o, c.got, c.want, line, c.line)
		}
	}
}

func TestTheToleranceIsToldOnlyWhereItCouldMatter(t *testing.T) {
	for got, told := range map[string]bool{"day 1: 2.8": true, "day 0: 2.5": false, "Day 1: 2.8": false} {
		if d := (Options{Tolerance: 0.1}).Compare("day 1: 2.5", got); (d.Explanation != "") != told {
			t.Errorf("%q is explained by %q", got, d.Explanation)
		}
	}
}
