package cli

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/umpire/umpire/internal/test/testenv"
)

func TestPrintfGivesBackEveryByte(t *testing.T) {
	input := []byte("-")
	for b := range 256 {
		input = append(input, byte(b), '1')
	}
	got, err := exec.Command(testenv.Need(t, "sh"), "-c", "printf '"+printfFormat(input)+"'").Output()
	if err != nil || !bytes.Equal(got, input) {
		t.Errorf("got %q, %v", got, err)
	}
}
