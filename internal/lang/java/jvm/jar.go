package jvm

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/jdk"
)

func writeJar(path string, classes map[string][]byte) error {
	files := make(map[string][]byte, len(classes))
	for name, code := range classes {
		files[strings.ReplaceAll(name, ".", "/")+".class"] = code
	}
	return jdk.WriteJar(path, files)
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
