package trace

import (
	"bytes"
	"os/exec"

	"github.com/umpire/umpire/internal/disk"
)

// aflMapVariable tells a program which shared memory to count its edges in.
const aflMapVariable = "__AFL_SHM_ID"

// IsAFL reports whether a program was built with afl-cc, by the sign that AFL++ goes by.
func IsAFL(program string) bool {
	const largest = 1 << 30
	path, _ := exec.LookPath(program) // what cannot be read is taken for an ordinary command
	executable, _ := disk.ReadAtMost(path, largest)
	return bytes.Contains(executable, []byte("\x00"+aflMapVariable+"\x00"))
}
