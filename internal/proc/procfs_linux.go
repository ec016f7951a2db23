package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is USER_HZ, which is the same wherever Go runs Linux.
const clockTick = 10 * time.Millisecond

// A process is what /proc/PID/stat says of one.
type process struct {
	pid, parent, group, session int
	state                       byte
	threads                     int
	born                        int64         // with pid, it names a process for good
	cpu                         time.Duration // with that of the children it waited for
	resident                    int64
}

// dead is false for a process whose first thread alone has ended.
func (p process) dead() bool { return (p.state == 'Z' || p.state == 'X') && p.threads <= 1 }

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

// procIsOurs is false if /proc is missing, or numbers another namespace's processes.
func procIsOurs() bool {
	self, _ := os.Readlink("/proc/self")
	return self == strconv.Itoa(os.Getpid())
}

// readShort reads the start of a file in a third of the system calls of os.ReadFile.
// It returns "" on failure, as processes vanish at any time.
func readShort(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	var buffer [1024]byte
	n, _ := unix.Read(fd, buffer[:])
	_ = unix.Close(fd)
	return string(buffer[:max(n, 0)])
}

// readProcess reads the folder of a process or of a thread.
func readProcess(dir string) (process, bool) {
	stat := readShort(dir + "/stat")
	pid, _, _ := strings.Cut(stat, " ")
	// The name before the last ")" is the program's to choose.
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	if len(fields) < 22 {
		return process{}, false
	}
	field := func(n int) int64 { return number(fields[n-3]) } // numbered as in proc_pid_stat(5)
	return process{
		pid: int(number(pid)), state: fields[0][0],
		parent: int(field(4)), group: int(field(5)), session: int(field(6)),
		cpu:     time.Duration(field(14)+field(15)+field(16)+field(17)) * clockTick,
		threads: int(field(20)), born: field(22), resident: field(24) * int64(os.Getpagesize()),
	}, true
}

// number reads decimal or 0x numbers, and anything else as 0.
func number(s string) int64 {
	n, _ := strconv.ParseInt(s, 0, 64)
	return n
}

// numbered lists the processes or threads in a folder.
func numbered(dir string) []int {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	names, _ := f.Readdirnames(-1)
	var ids []int
	for _, name := range names {
		if id := number(name); id > 0 {
			ids = append(ids, int(id))
		}
	}
	return ids
}

func (p process) threadDirs() []string {
	if p.threads <= 1 {
		return []string{procDir(p.pid)}
	}
	var dirs []string
	for _, id := range numbered(procDir(p.pid) + "/task") {
		dirs = append(dirs, procDir(p.pid)+"/task/"+strconv.Itoa(id))
	}
	return dirs
}

// awake counts waiting for a disk too, since a busy machine causes that. A parent
// in vfork has the same state, but waits for its child, which may sleep for ever.
func (p process) awake() bool {
	for _, dir := range p.threadDirs() {
		if thread, _ := readProcess(dir); thread.state == 'R' || thread.state == 'D' && !inFork(dir) {
			return true
		}
	}
	return false
}

func inFork(threadDir string) bool {
	waitsIn := readShort(threadDir + "/wchan")
	return waitsIn == "kernel_clone" || strings.Contains(waitsIn, "fork")
}

// share is the resident size with each shared page divided among its users.
func (p process) share() int64 {
	_, rest, _ := strings.Cut(readShort(procDir(p.pid)+"/smaps_rollup"), "\nPss:")
	if fields := strings.Fields(rest); len(fields) > 0 {
		return number(fields[0]) << 10
	}
	return p.resident
}

func (p process) hasVariable(variable string) bool {
	environ, _ := os.ReadFile(procDir(p.pid) + "/environ")
	return bytes.Contains(environ, []byte(variable+"\x00"))
}

// newestPID is the number last given to a process or thread, or 0 if unknown.
func newestPID() int {
	load := strings.TrimSpace(readShort("/proc/loadavg"))
	return int(number(load[strings.LastIndexByte(load, ' ')+1:]))
}

// A fileID tells open files apart. Both ends of a pipe have the same.
type fileID struct{ device, inode uint64 }

func idOf(stat *unix.Stat_t) fileID {
	return fileID{uint64(stat.Dev), stat.Ino} //nolint:unconvert // Dev is narrower on MIPS
}

func idOfFile(f *os.File) fileID {
	var stat unix.Stat_t
	control(f, func(fd int) { _ = unix.Fstat(fd, &stat) })
	return idOf(&stat)
}

// holds reports whether a descriptor of the process or thread at dir is that file.
func holds(dir string, fd int, id fileID) bool {
	var stat unix.Stat_t
	return unix.Stat(dir+"/fd/"+strconv.Itoa(fd), &stat) == nil && idOf(&stat) == id
}
