package spec_test

import (
	"fmt"
	"io/fs"

	"github.com/umpire/umpire/spec"
)

func Example() {
	samples, _ := fs.Glob(spec.FS, "table-tennis/samples/*")
	fmt.Println(samples)
	// Output: [table-tennis/samples/handout.in table-tennis/samples/handout.out]
}
