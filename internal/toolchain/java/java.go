// Package java builds Java submissions as students send them: it chooses the files
// that make up the program, repairs what is no fault of the program's, and compiles.
package java

import (
	"context"
	"errors"
	"path"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java/javac"
	"github.com/umpire/umpire/internal/toolchain/java/jdk"
)

type language struct {
	level sandbox.Level

	mu     sync.Mutex
	jdk    *jdk.JDK
	server *javac.Server
	fx     *withJavaFX
}

// New returns the Java language, with the JDK that jdk.Find finds when one is first
// needed. Its programs are of type *Program.
func New(level sandbox.Level) build.Language { return &language{level: level} }

// With is New for a given JDK.
func With(j *jdk.JDK, level sandbox.Level) build.Language { return &language{level: level, jdk: j} }

func (*language) Name() string { return "Java" }

func (*language) Claims(name string) bool { return isSource(name) }

func isSource(name string) bool { return strings.EqualFold(path.Ext(name), ".java") }

func (l *language) Find(ctx context.Context) (string, error) {
	j, _, err := l.tools(ctx)
	if err != nil {
		return "", err
	}
	return describe(j), nil
}

func describe(j *jdk.JDK) string { return "JDK " + j.Version }

func (l *language) tools(ctx context.Context) (*jdk.JDK, *javac.Server, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.jdk == nil {
		j, err := jdk.Find(ctx)
		if err != nil {
			return nil, nil, err
		}
		l.jdk = j
	}
	if l.server == nil {
		l.server = javac.New(l.jdk, l.level)
	}
	return l.jdk, l.server, nil
}

func (l *language) Build(ctx context.Context, r build.Request) (build.Program, error) {
	j, server, err := l.tools(ctx)
	if err != nil {
		return nil, err
	}
	var p *Program
	if !r.Java.JavaFX {
		p, err = (&builder{Java: r.Java, jdk: j, server: server}).build(ctx, r)
	}
	if r.Java.JavaFX || errors.Is(err, errNeedsJavaFX) {
		p, err = l.buildWithJavaFX(ctx, j, r)
	}
	if limit := (*javac.LimitError)(nil); errors.As(err, &limit) {
		return nil, &build.UnbuiltError{Words: limit.Error()}
	}
	if err != nil {
		return nil, err
	}
	p.config.Level = l.level
	return p, nil
}

func (l *language) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.server == nil {
		return nil
	}
	if l.fx != nil {
		return errors.Join(l.server.Close(), l.fx.server.Close())
	}
	return l.server.Close()
}
