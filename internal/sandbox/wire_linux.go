package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
)

// The line to an agent carries, in gob, a plan and its answer, then questions and
// their answers in any order.

// A plan is all that an agent needs to build its box.
type plan struct {
	Config    Config
	ABI       int // of Landlock; 0 without it
	NoSeccomp bool
	Temp      string // where to make scratch
	Tag       string // for its name
	User      int    // and group
	Groups    []uint32
	Exposed   []exposure
}

type question struct {
	ID      int
	Cancel  bool // ends the question with this ID, and gets no answer of its own
	Request request
}

type answer struct {
	ID      int
	Reply   reply
	Failure string
	Kind    int // an index into errorKinds
}

// errorKinds are the errors that errors.Is still recognises across the line. The first stands for any other.
var errorKinds = []error{nil, proc.ErrStarved, exec.ErrNotFound, fs.ErrNotExist, fs.ErrPermission, ErrTooLarge}

func answerWith(id int, r reply, err error) answer {
	a := answer{ID: id, Reply: r}
	if err == nil {
		return a
	}
	a.Failure = err.Error()
	for i, kind := range errorKinds {
		if errors.Is(err, kind) {
			a.Kind = i
		}
	}
	return a
}

type remoteError struct {
	text string
	kind error
}

func (e remoteError) Error() string { return e.text }
func (e remoteError) Unwrap() error { return e.kind }

func (a answer) err() error {
	if a.Failure == "" {
		return nil
	}
	return remoteError{a.Failure, errorKinds[a.Kind]}
}

func sendFiles(socket *os.File, files []*os.File) error {
	var fds []int
	for _, f := range files {
		fds = append(fds, int(f.Fd())) // which also makes it blocking, as programs expect
	}
	conn, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	var sendErr error
	err = conn.Control(func(fd uintptr) { sendErr = sendDescriptors(int(fd), fds...) })
	return errors.Join(err, sendErr)
}

func sendDescriptors(socket int, fds ...int) error {
	return unix.Sendmsg(socket, []byte{0}, unix.UnixRights(fds...), nil, unix.MSG_NOSIGNAL)
}

func receiveDescriptors(socket, count int) ([]int, error) {
	control := make([]byte, unix.CmsgSpace(count*4))
	_, n, _, _, err := unix.Recvmsg(socket, make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	var fds []int
	if messages, _ := unix.ParseSocketControlMessage(control[:max(n, 0)]); len(messages) == 1 {
		fds, err = unix.ParseUnixRights(&messages[0])
	}
	if len(fds) != count {
		return nil, errors.Join(fmt.Errorf("received %d descriptors of %d", len(fds), count), err)
	}
	return fds, nil
}

// receivePipes takes a server's two pipes, which were sent before its request.
func receivePipes(socket int) ([]*os.File, error) {
	fds, err := receiveDescriptors(socket, 2)
	if err != nil {
		return nil, err
	}
	return []*os.File{os.NewFile(uintptr(fds[0]), "requests"), os.NewFile(uintptr(fds[1]), "replies")}, nil
}
