// Package builtin is the one table from a folder's `builtin` key to Go code.
package builtin

import (
	"github.com/umpire/umpire/internal/builtin/game2048"
	"github.com/umpire/umpire/internal/builtin/kit"
	"github.com/umpire/umpire/internal/builtin/landunter"
	"github.com/umpire/umpire/internal/builtin/tabletennis"
)

// Kits lists what `builtin` may name. Each makes its kit from the assignment's settings.
func Kits() map[string]func(settings map[string]string) (*kit.Kit, error) {
	return map[string]func(map[string]string) (*kit.Kit, error){
		"2048":         game2048.New,
		"land-unter":   landunter.New,
		"table-tennis": tabletennis.New,
	}
}
