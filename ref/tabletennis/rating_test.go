package tabletennis_test

import (
	"testing"

	"github.com/umpire/umpire/ref/tabletennis"
)

func TestBoundariesAt12And13(t *testing.T) {
	wantPoints(t, 12, 8, 8)
	wantPoints(t, 13, 7, 10)
}

func TestBoundariesAt237And238(t *testing.T) {
	wantPoints(t, 237, 1, 45)
	wantPoints(t, 238, 0, 50)
}

// wantPoints takes a row of the handout's table.
func wantPoints(t *testing.T, difference, higherWins, lowerWins int) {
	t.Helper()
	low, high := 1500, 1500+difference
	if got := tabletennis.Points(high, low); got != higherWins {
		t.Errorf("%d beats %d: %d points, want %d", high, low, got, higherWins)
	}
	if got := tabletennis.Points(low, high); got != lowerWins {
		t.Errorf("%d beats %d: %d points, want %d", low, high, got, lowerWins)
	}
}
