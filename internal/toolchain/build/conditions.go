package build

import (
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/sandbox"
)

// Conditions adds to a box's settings what makes runs repeat, or differ as Vary asks.
func (r Request) Conditions(c sandbox.Config) sandbox.Config {
	seed := strconv.Itoa(r.Vary)
	c.Env = append(slices.Clip(c.Env), "PYTHONHASHSEED="+seed, "PERL_HASH_SEED="+seed)
	c.FixedAddresses = r.Vary == 0
	return c
}
