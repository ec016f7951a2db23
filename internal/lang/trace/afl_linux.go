package trace

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
)

// What AFL++ builds into a program.
const (
	aflRequests   = 198 // a descriptor, and the next has the replies
	aflUsualMap   = 1 << 16
	aflLargestMap = 1 << 23
	// The first reply has these bits if it has options, and then one if the size of the map is among them.
	aflOptions, aflHasMapSize = 0x80000001, 0x40000000
	// aflNewGreeting is the first reply, without its last byte, of a server that insists on a newer protocol.
	aflNewGreeting = 0x41464c
)

// AFL drives a command that IsAFL, with no sandbox. Command is given the path of the input, and says whether it
// has used that. If not, the file is standard input.
func AFL(command func(path string) ([]string, bool), l proc.Limits, fresh conformance.Subject) (*Program, error) {
	return &Program{Fresh: fresh, start: func(ctx context.Context) (server, error) {
		a := &afl{limits: l.OrDefault()}
		if err := a.start(ctx, command); err != nil {
			a.close()
			return nil, fmt.Errorf("its AFL++ fork server does not start: %w", err)
		}
		return a, nil
	}}, nil
}

type afl struct {
	limits                proc.Limits
	dir                   string
	input, stdout, stderr *os.File
	requests, replies     *os.File
	shared, counts        []byte
	resident              *proc.Resident
}

func (a *afl) start(ctx context.Context, command func(string) ([]string, bool)) (err error) {
	if a.dir, err = os.MkdirTemp("", "umpire-afl-"); err != nil {
		return err
	}
	var errs [5]error
	var theirRequests, theirReplies *os.File
	a.input, errs[0] = os.Create(filepath.Join(a.dir, InputName))
	a.stdout, errs[1] = fileInMemory()
	a.stderr, errs[2] = fileInMemory()
	theirRequests, a.requests, errs[3] = os.Pipe()
	a.replies, theirReplies, errs[4] = os.Pipe()
	defer theirRequests.Close()
	defer theirReplies.Close()
	id, err := a.share()
	if err := cmp.Or(errors.Join(errs[:]...), err); err != nil {
		return err
	}
	argv, filed := command(a.input.Name())
	s, stdin := proc.Spec{Argv: argv}, lists.Either[io.Reader](filed, nil, a.input)
	s.MoreEnv = []string{
		fmt.Sprint(aflMapVariable, "=", id), fmt.Sprint("AFL_MAP_SIZE=", aflLargestMap), "AFL_OLD_FORKSERVER=1",
		"LD_BIND_NOW=1", "ASAN_OPTIONS=" + os.Getenv("ASAN_OPTIONS") + ":" + quietSanitizers,
	}
	s.Start = func(cmd *exec.Cmd) error {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, a.stdout, a.stderr
		cmd.ExtraFiles = append(make([]*os.File, aflRequests-3), theirRequests, theirReplies)
		return cmd.Start()
	}
	if a.resident, err = proc.Reside(context.WithoutCancel(ctx), s); err != nil {
		return err
	}
	_ = theirReplies.Close() // so that a read ends with the server
	return a.greet(ctx)
}

// fileInMemory can be emptied for each run, which on some disks makes the system write the file out.
func fileInMemory() (*os.File, error) {
	fd, err := unix.MemfdCreate("output", unix.MFD_CLOEXEC)
	return os.NewFile(uintptr(fd), "output"), os.NewSyscallError("memfd_create", err)
}

// share makes the map, which goes away with the last process that has it.
func (a *afl) share() (id int, err error) {
	if id, err = unix.SysvShmGet(unix.IPC_PRIVATE, aflLargestMap, unix.IPC_CREAT|0o600); err != nil {
		return 0, os.NewSyscallError("shmget", err)
	}
	a.shared, err = unix.SysvShmAttach(id, 0, 0)
	_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
	return id, os.NewSyscallError("shmat", err)
}

// greet answers no option, upon which a server takes its inputs the plain way.
func (a *afl) greet(ctx context.Context) error {
	var hello [1]uint32
	if err := a.await(ctx, startTime, hello[:]); err != nil {
		return fmt.Errorf("it said %.300q", a.complaint())
	} else if hello[0]>>8 == aflNewGreeting {
		return errors.New("it speaks only the protocol of a newer AFL++")
	}
	size := aflUsualMap
	if hello[0]&(aflOptions|aflHasMapSize) == aflOptions|aflHasMapSize {
		size = int(hello[0]&0xfffffe)>>1 + 1
	}
	a.counts = a.shared[:size]
	return nil
}

func (a *afl) await(ctx context.Context, wait time.Duration, replies []uint32) error {
	release := context.AfterFunc(ctx, func() { a.resident.Stop(proc.Breach{}) })
	dog := a.resident.Watch(proc.Limits{Time: wait})
	err := binary.Read(a.replies, binary.NativeEndian, replies)
	breach := dog.Stop()
	switch released := release(); {
	case breach.Abort == proc.Timeout:
		return errSlow
	case !released || err != nil || breach != proc.Breach{}:
		return errLost
	}
	return nil
}

func (a *afl) trace(ctx context.Context, r Request) (got conformance.Outcome, t Trace, err error) {
	clear(a.counts)
	if err := errors.Join(refill(a.input, r.Input), refill(a.stdout, nil), refill(a.stderr, nil)); err != nil {
		return got, t, err
	} else if _, err := a.requests.Write(make([]byte, 4)); err != nil {
		return got, t, err
	}
	var childAndStatus [2]uint32
	err = a.await(ctx, min(StepTime*time.Duration(r.MaxSteps), a.limits.Time), childAndStatus[:])
	for edge, times := range a.counts[1:] { // the first only shows that the map is in use
		if times > 0 {
			t.Hits, t.Steps = append(t.Hits, Hit{edge, int(times)}), t.Steps+int(times)
		}
	}
	status := syscall.WaitStatus(childAndStatus[1])
	printed, _ := a.stdout.Seek(0, io.SeekCurrent)
	return ended(status.ExitStatus(), max(status.Signal(), 0), int(min(printed, math.MaxInt32)), a.complaint(),
		a.limits), t, err
}

// refill also rewinds a file for the program, which shares its offset.
func refill(f *os.File, data []byte) error {
	_, err := f.WriteAt(data, 0)
	_, seekErr := f.Seek(0, io.SeekStart)
	return errors.Join(err, seekErr, f.Truncate(int64(len(data))))
}

// complaint is the end of the error output.
func (a *afl) complaint() []byte {
	const most = 64 << 10
	end, _ := a.stderr.Seek(0, io.SeekCurrent)
	said := make([]byte, min(end, most))
	n, _ := a.stderr.ReadAt(said, end-int64(len(said)))
	return said[:n]
}

func (a *afl) close() {
	if a.resident != nil {
		a.resident.Stop(proc.Breach{})
		_, _ = a.resident.Wait()
	}
	for _, f := range []*os.File{a.input, a.stdout, a.stderr, a.requests, a.replies} {
		_ = f.Close()
	}
	_, _ = unix.SysvShmDetach(a.shared), os.RemoveAll(a.dir)
}
