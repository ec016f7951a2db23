package sandbox

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"
)

// checkRoom fails unless the disk of temp has room for so many bytes, counting what
// the tally holds as free. Whoever fills a disk after that has gone over a limit.
func checkRoom(temp string, needed int64, used tally) error {
	const block = 4096
	var disk unix.Statfs_t
	if unix.Statfs(temp, &disk) != nil || disk.Blocks == 0 {
		return nil // it does not tell
	}
	free := int64(disk.Bavail*uint64(disk.Frsize)) + used.bytes + int64(used.entries)*block
	files := int64(disk.Ffree) + int64(used.entries)
	switch {
	case free < needed:
		return noRoom(temp, "it has less than "+humanize.IBytes(uint64(needed))+" free")
	case disk.Files > 0 && files >= 0 && files < min(maxEntries, needed/block):
		return noRoom(temp, fmt.Sprintf("it can take only %d more files", files))
	}
	return nil
}

// tryRoom really takes so many bytes for a moment, which is slower, but meets a quota too.
func tryRoom(temp string, needed int64) error {
	fd, err := unix.Open(temp, unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, 0o600)
	if err == nil {
		defer unix.Close(fd)
		err = unix.Fallocate(fd, 0, 0, needed)
	}
	if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) {
		return noRoom(temp, err.Error())
	}
	return nil
}

func noRoom(temp, why string) error {
	return fmt.Errorf("the temporary folder %s is too full (%s); make room there, or set TMPDIR to a folder "+
		"on another disk, and run umpire again", temp, why)
}
