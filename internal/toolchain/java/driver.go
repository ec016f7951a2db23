package java

import (
	"context"
	"errors"
	"io/fs"

	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java/jvm"
)

// Driven runs a main class of our own beside the program's classes, which it may reach
// by reflection. A program has one such driver: the sources of the first call.
func (p *Program) Driven(ctx context.Context, sources fs.FS, mainClass string) (build.Runner, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return build.Runner{}, errors.New("the program has been closed")
	}
	if p.driven.machine == nil {
		jar, err := p.config.JDK.Helpers(ctx, "driver", sources)
		if err != nil {
			return build.Runner{}, err
		}
		config := p.config
		config.Classes, config.Files, config.Jars, config.Paced = p.own.classes, p.own.files, []string{jar}, false
		if p.driven.machine, err = jvm.New(ctx, config); err != nil {
			return build.Runner{}, err
		}
	}
	return p.driven.machine.Runner(mainClass), nil
}
