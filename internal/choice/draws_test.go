package choice_test

import (
	"fmt"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

func TestRememberedCasesAreTheSameAndStillShrink(t *testing.T) {
	var made int
	generate := func(s gen.Source) []byte {
		made++
		return fmt.Append(nil, s.Int(0, 1<<30))
	}
	remembered := new(choice.Draws).Remember(generate)
	for _, seed := range []uint64{1, 2} {
		for index := range 2 {
			want, _ := choice.Draw(seed, "r", index, generate)
			for _, times := range []int{1, 0, 0} {
				made = 0
				got, record := choice.Draw(seed, "r", index, remembered)
				if string(got) != string(want) || made != times {
					t.Fatalf("got %s in %d calls, want %s in %d", got, made, want, times)
				}
				if replayed, _ := choice.Replay(record, generate); string(replayed) != string(want) {
					t.Fatalf("its record gives %s, want %s", replayed, want)
				}
				small, _ := choice.Shrink(record, remembered, 99, func([]byte) bool { return true })
				if string(small) != "0" {
					t.Fatalf("it shrinks to %s", small)
				}
			}
		}
	}
}
