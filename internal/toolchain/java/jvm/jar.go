package jvm

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// writeJar stores without compressing, which spares each JVM the inflating.
func writeJar(path string, classes map[string][]byte) error {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: strings.ReplaceAll(name, ".", "/") + ".class"})
		if err == nil {
			_, err = entry.Write(classes[name])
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

// sharedClasses returns the classes in umpire.* by binary name. The first jar wins.
func sharedClasses(jars []string) (map[string][]byte, error) {
	classes := map[string][]byte{}
	for _, jar := range slices.Backward(jars) {
		if err := readShared(jar, classes); err != nil {
			return nil, fmt.Errorf("reading %s: %w", jar, err)
		}
	}
	return classes, nil
}

func readShared(jar string, classes map[string][]byte) error {
	r, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer r.Close()
	for _, f := range r.File {
		if name, ok := strings.CutSuffix(f.Name, ".class"); ok && strings.HasPrefix(name, "umpire/") {
			if classes[strings.ReplaceAll(name, "/", ".")], err = fs.ReadFile(r, f.Name); err != nil {
				return err
			}
		}
	}
	return nil
}
