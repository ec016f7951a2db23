package sandbox

import (
	"os"

	"github.com/umpire/umpire/internal/proc"
)

type operation int

const (
	opRun operation = iota
	opPut
	opFetch
	opReset
	opArrange
	opChanges
	opServe
	opWatch
	opUnwatch
	opDismiss
)

// A request is one thing asked of a workshop.
type request struct {
	Op              operation
	Server          int
	Name            string // a file, or the working folder
	Data            []byte // its content, or the input
	Argv            []string
	Alias           string
	Env             []string
	Paced, Prompted bool
	Limits          proc.Limits
	Keep            bool // scratch is not reset first
	Changes         []Change
	Most            int // bytes of files to return

	pipes []*os.File // a server's ends; they travel beside the request
}

// A reply answers a request.
type reply struct {
	Server  int
	Data    []byte
	Result  proc.Result
	Changes []Change
}
