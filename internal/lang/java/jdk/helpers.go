package jdk

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/sandbox"
)

// Compiler names the helper that runs javac. Beside its jar lies Archive, if this JVM can make one: the classes
// of javac, ready to be mapped into memory, which spares each start the loading of some 1,500 of them.
const Compiler, Archive = "javac", "javac.jsa"

// Helpers returns a jar of all the .java files in sources, which are ours and so are
// compiled outside the sandbox. The jar is kept in the cache, where a sandbox that is
// told of it can read it.
func (j *JDK) Helpers(
	ctx context.Context, name string, sources fs.FS, libraries ...string,
) (jarPath string, err error) {
	group := map[string]fs.FS{name: sources}
	if j.Usual[name] != nil {
		group = j.Usual
	}
	names, hash := slices.Sorted(maps.Keys(group)), sha256.New()
	fmt.Fprintf(hash, "%q %q %q\n", j.Home, j.release, libraries)
	for _, name := range names {
		err = errors.Join(err, eachFile(group[name], ".java", func(path string, data []byte) error {
			_, err := fmt.Fprintf(hash, "%q %q\n", path, data)
			return err
		}))
	}
	if err != nil {
		return "", err
	}
	j.compiling.Lock()
	defer j.compiling.Unlock()
	key := fmt.Sprintf("%s-%d-%.10x", strings.Join(names, "-"), j.Major, hash.Sum(nil))
	dir, err := j.entries[key], nil
	if dir == "" {
		dir, err = cache.Entry("java", key, func(dir string) error { return j.makeJars(ctx, dir, group, libraries) })
	}
	if err != nil {
		return "", fmt.Errorf("compiling umpire's Java helper %q with %s: %w", name, j.Home, err)
	}
	j.entries[key] = dir
	return filepath.Join(dir, name+".jar"), nil
}

func (j *JDK) makeJars(ctx context.Context, dir string, group map[string]fs.FS, libraries []string) (err error) {
	var classes map[string][]byte
	if archive := filepath.Join(dir, Archive); group[Compiler] != nil {
		if classes, err = j.compile(ctx, group, libraries, "-J-XX:ArchiveClassesAtExit="+archive); err != nil {
			_ = os.Remove(archive) // not every JVM can make one
		}
	}
	if classes == nil {
		if classes, err = j.compile(ctx, group, libraries); err != nil {
			return err
		}
	}
	for name := range group {
		own := maps.Clone(classes)
		maps.DeleteFunc(own, func(path string, _ []byte) bool {
			return len(group) > 1 && !strings.HasPrefix(path, "umpire/"+name+"/")
		})
		err = errors.Join(err, WriteJar(filepath.Join(dir, name+".jar"), own))
	}
	return err
}

// Lint compiles sources with every warning as an error. Helpers does not, so that a
// warning new to a later JDK stops nobody's grading.
func (j *JDK) Lint(ctx context.Context, sources fs.FS, libraries ...string) error {
	_, err := j.compile(ctx, map[string]fs.FS{"linted": sources}, libraries, "-Xlint:all", "-Werror")
	return err
}

// compile returns the class files by path.
func (j *JDK) compile(
	ctx context.Context, group map[string]fs.FS, libraries []string, options ...string,
) (map[string][]byte, error) {
	work, err := sandbox.TempDir(sandbox.None)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	for name, sources := range group {
		if err := os.CopyFS(filepath.Join(work, "src", name), sources); err != nil {
			return nil, err
		}
	}
	args := slices.Concat([]string{
		"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx256m",
		"-J-Xms256m", "-J-Xmn128m", "-J-XX:C1MaxInlineSize=10",
		"-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", "classes",
		"-cp", strings.Join(append([]string{"classes"}, libraries...), string(os.PathListSeparator)),
	}, options)
	err = eachFile(os.DirFS(work), ".java", func(path string, _ []byte) error {
		args = append(args, filepath.FromSlash(path))
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(filepath.Join(work, "classes"), 0o700); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, program(j.Home, "javac"), args...)
	cmd.Dir = work
	cmd.Env = Environ()
	if words, err := cmd.CombinedOutput(); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w\n%s", err, words))
	}
	classes := map[string][]byte{}
	err = eachFile(os.DirFS(filepath.Join(work, "classes")), ".class", func(path string, data []byte) error {
		classes[path] = data
		return nil
	})
	return classes, err
}

// Environ is our environment without the variables that add options to a JVM.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(
			[]string{"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"}, name)
	})
}

// WriteJar stores files, by name, without compressing, which spares each JVM the inflating.
func WriteJar(path string, files map[string][]byte) error {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, jar.Bytes(), 0o644)
}

func eachFile(fsys fs.FS, suffix string, visit func(path string, data []byte) error) error {
	return fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, suffix) {
			return err
		}
		data, err := fs.ReadFile(fsys, path)
		if err != nil {
			return err
		}
		return visit(path, data)
	})
}
