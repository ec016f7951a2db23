package assignment

import (
	"reflect"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/testenv"
)

func TestKeysAreThosePromised(t *testing.T) {
	keys := slices.Concat(
		testenv.Keys(manifestName+": ", "toml", reflect.TypeFor[manifest]()),
		testenv.Keys("faults/NAME.toml: ", "toml", reflect.TypeFor[faultFile]()),
		testenv.Keys(EquivalentsFile+": ", "toml", reflect.TypeFor[equivalentsFile]()),
	)
	for _, mode := range compare.Modes() {
		keys = append(keys, "compare "+mode)
	}
	// A copy of a built-in assignment names these.
	for _, name := range names(builtin.Kits()) {
		kit, err := builtin.Kits()[name](nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, generator := range names(kit.Generators) {
			keys = append(keys, "builtin "+name+": generator "+generator)
		}
		for _, judge := range names(kit.Judges) {
			keys = append(keys, "builtin "+name+": judge "+judge)
		}
	}
	testenv.Promised(t, "assignment", keys)
}
