package proc

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"
)

// A tree is a job object.
type tree struct {
	look
	mu       sync.Mutex
	job      windows.Handle
	finished bool
}

// startTree starts the program suspended, so that no child is born outside the job.
func startTree(cmd *exec.Cmd, start func(*exec.Cmd) error, _ *pipes) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	err = start(cmd)
	if err == nil {
		err = resumeInJob(cmd.Process.Pid, job)
		if err == nil {
			return &tree{job: job}, nil
		}
		_, _ = cmd.Process.Kill(), cmd.Wait()
	}
	_ = windows.CloseHandle(job)
	return nil, err
}

func resumeInJob(pid int, job windows.Handle) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return fmt.Errorf("opening the process: %w", err)
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return fmt.Errorf("joining a job object: %w", err)
	}
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if status, _, _ := resume.Call(uintptr(process)); status != 0 {
		return fmt.Errorf("resuming the process: %w", windows.NTStatus(status))
	}
	return nil
}

func (t *tree) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.finished {
		_ = windows.TerminateJobObject(t.job, 1)
	}
}

// finish waits for the root and ends the rest.
func (t *tree) finish(cmd *exec.Cmd) error {
	err := cmd.Wait()
	t.kill()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.finished = true
	_ = windows.CloseHandle(t.job)
	return err
}

func exitStatus(state *os.ProcessState) (exit int, signal string) { return state.ExitCode(), "" }

// SignalName is as in the Detail of a crash.
func SignalName(n syscall.Signal) string { return n.String() }

// fatalStatus recognises an unhandled exception, such as an access violation.
func fatalStatus(exit int) (detail string, ok bool) {
	if code := uint32(exit); code>>16 == 0xC000 {
		return fmt.Sprintf("exception 0x%X", code), true
	}
	return "", false
}

// readNow has nothing to do where reads are never interrupted.
func readNow(*os.File, []byte) int { return 0 }

// To look at the program's end of a pipe would wait for its read to end.
const looksAtReadEnd = false

// awaitEmpty reports whether the program has taken all that is in a pipe before it exits.
func awaitEmpty(p pipe, _ <-chan struct{}) bool { return p.ours.Sync() == nil }
