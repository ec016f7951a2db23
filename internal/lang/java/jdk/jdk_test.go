package jdk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
)

func fake(t *testing.T, version string, programs ...string) string {
	home := t.TempDir()
	err := errors.Join(
		os.Mkdir(filepath.Join(home, "bin"), 0o755),
		os.WriteFile(filepath.Join(home, "release"),
			[]byte("JAVA_VERSION_DATE=\"2020-01-01\"\r\nJAVA_VERSION=\""+version+"\"\r\n"), 0o644))
	for _, name := range programs {
		err = errors.Join(err, os.WriteFile(program(home, name), nil, 0o755))
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestUnfitJDKIsNamed(t *testing.T) {
	for want, home := range map[string]string{
		"is Java 8":       fake(t, "1.8.0_292", "java", "javac"),
		"is Java 11":      fake(t, "11.0.2", "java", "javac"),
		"has no compiler": fake(t, "21", "java"),
	} {
		_, err := first([]string{filepath.Join(home, "absent"), home})
		var missing *lang.MissingError
		if !errors.As(err, &missing) || !strings.Contains(missing.What, want) || missing.Install == "" {
			t.Errorf("got %v, want a MissingError with %q", err, want)
		}
	}
}

func TestUnfitJDKIsPassedOver(t *testing.T) {
	j, err := first([]string{fake(t, "11", "java", "javac"), fake(t, "26-ea", "java", "javac")})
	if err != nil || j.Major != 26 {
		t.Errorf("got %+v, %v", j, err)
	}
}

func TestJavaHomeComesFirst(t *testing.T) {
	t.Setenv("JAVA_HOME", fake(t, "19.0.1", "java", "javac"))
	if j, err := Find(t.Context()); err != nil || j.Version != "19.0.1" {
		t.Errorf("got %+v, %v", j, err)
	}
}

func TestJDKsOfMacOSAreFound(t *testing.T) {
	const bundle = "/Contents/Home"
	for variable, below := range map[string][]string{
		"HOME":            {"Library/Java/JavaVirtualMachines/corretto-99" + bundle},
		"HOMEBREW_PREFIX": {"opt/openjdk@99/libexec/openjdk.jdk" + bundle},
		"JAVA_HOME":       {bundle, "libexec/openjdk.jdk" + bundle},
	} {
		for _, path := range below {
			t.Run(variable, func(t *testing.T) {
				top := t.TempDir()
				t.Setenv(variable, top)
				if err := os.CopyFS(filepath.Join(top, path), os.DirFS(fake(t, "99", "java", "javac"))); err != nil {
					t.Fatal(err)
				}
				if all := Installed(); len(all) == 0 || all[len(all)-1].Major != 99 {
					t.Errorf("the JDK in %s is not among %+v", path, all)
				}
			})
		}
	}
}
