package suite

import "testing"

func TestAPickHoldsWholeNamesOnly(t *testing.T) {
	for id, want := range map[string]bool{
		"T#pop": true, "T#pop[2]": true, "T#popAll": false, "T": false, "t.py::T::test": true, "t.py::Two::test": false,
	} {
		if got := (Picks{"T#pop", "t.py::T"}).Take(id); got != want {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}

func TestMessagesAreTheSameInEveryRun(t *testing.T) {
	for message, want := range map[string]string{
		"<Bag object at 0x7f3a10>":           "<Bag object at 0x...>",
		"<bag.Bag obj...7f3a10c2d0> == 1":    "<bag.Bag obj...> == 1",
		"was: <Bag@1b6d3586>":                "was: <Bag@...>",
		"<Mock id='140234567890'>":           "<Mock id='...'>",
		"no /box/1/tmpab_3kx9z/a.txt\rat it": "no tmp.../a.txt\nat it",
		"255 != 0xff, ann@example.org":       "255 != 0xff, ann@example.org",
	} {
		if got := tidy(message, "/box/1"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
