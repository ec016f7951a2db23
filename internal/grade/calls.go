package grade

import (
	"context"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/calls"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
)

// Runner returns what runs a rule's entry in a program.
func Runner(ctx context.Context, program build.Program, entry string) (build.Runner, error) {
	p, isJava := program.(*java.Program)
	if entry != assignment.CallsEntry || !isJava {
		return program.Entry(ctx, entry)
	}
	runner, err := p.Driven(ctx, calls.Driver, calls.DriverClass)
	if err != nil {
		return runner, err
	}
	classes := calls.Classes{Compiled: p.Classes(), Broken: p.Broken()}
	runner.Fresh = calls.Subject(runner.Fresh, classes)
	if runner.Fast != nil {
		runner.Fast = calls.Subject(runner.Fast, classes)
	}
	return runner, nil
}
