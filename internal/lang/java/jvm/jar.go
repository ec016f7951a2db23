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

func writeJar(path string, classes map[string][]byte) error {
	files := make(map[string][]byte, len(classes))
	for name, code := range classes {
		files[strings.ReplaceAll(name, ".", "/")+".class"] = code
	}
	return writeArchive(path, files)
}

// writeArchive stores without compressing, which spares each JVM the inflating.
func writeArchive(path string, files map[string][]byte) error {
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
