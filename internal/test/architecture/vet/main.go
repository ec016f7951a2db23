// Command vet runs the checks of go vet on source alone. For another system, go vet
// first compiles every dependency and the standard library, which takes minutes.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/suite/vet"
)

func main() { multichecker.Main(vet.Suite...) }
