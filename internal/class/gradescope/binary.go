package gradescope

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/umpire/umpire/internal/disk"
)

const maxBinary = 256 << 20

// ReadBinary returns an umpire executable, if it can run in Gradescope's Ubuntu images.
func ReadBinary(path string) ([]byte, error) {
	content, err := disk.ReadAtMost(path, maxBinary)
	if err != nil {
		return nil, err
	}
	if err := checkBinary(bytes.NewReader(content)); err != nil {
		return nil, fmt.Errorf(
			`%s %w, and Gradescope needs a static umpire for Linux on amd64. Build one in umpire's source folder with
  CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o umpire-linux ./cmd/umpire
and give --binary umpire-linux`, path, err)
	}
	return content, nil
}

func checkBinary(content io.ReaderAt) error {
	info, err := buildinfo.Read(content)
	if own, ok := debug.ReadBuildInfo(); err != nil || ok && info.Main.Path != own.Main.Path {
		return errors.New("is not umpire")
	}
	program, err := elf.NewFile(content)
	switch {
	case err != nil || program.Machine != elf.EM_X86_64 ||
		!slices.Contains(info.Settings, debug.BuildSetting{Key: "GOOS", Value: "linux"}):
		return errors.New("is for another system")
	case slices.ContainsFunc(program.Progs, foreignLoader):
		return errors.New("needs this machine's C library")
	}
	return nil
}

// foreignLoader is false of glibc's usual one, which a plain `go install` links to. Should
// the image's glibc still be too old, setup.sh fails as the autograder is built.
func foreignLoader(p *elf.Prog) bool {
	if p.Type != elf.PT_INTERP {
		return false
	}
	loader, _ := io.ReadAll(io.LimitReader(p.Open(), 100)) // an unreadable one is not the usual one
	return string(loader) != "/lib64/ld-linux-x86-64.so.2\x00"
}
