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
	opServe
	opWatch
	opUnwatch
	opDismiss
	opCancel // ends the request with the same ID, and has no reply
)

// A request is one thing asked of a workshop.
type request struct {
	ID     int
	Op     operation
	Server int
	Name   string // a file, or the working folder
	Data   []byte // its content, or the input
	Argv   []string
	Env    []string
	Paced  bool
	Limits proc.Limits

	pipes []*os.File // a server's ends; they travel beside the request
}

// A reply answers the request with the same ID.
type reply struct {
	ID     int
	Server int
	Data   []byte
	Result proc.Result
}
