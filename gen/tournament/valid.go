// Package tournament generates inputs for the table tennis assignment.
package tournament

import (
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	"github.com/umpire/umpire/ref/tabletennis"
)

// Valid returns a tournament that every correct program must handle. Listed players
// and their opponents are rated from 1 to 3000, no rating ends below 1, and no two
// names differ in case alone.
//
// It aims at what breaks programs: both sides of the band edges, several matches on
// a line, unknown and near-miss names, empty parts, the ends of the rating range and,
// now and then, hundreds of players. The proportions are not promised.
func Valid(s gen.Source) tabletennis.Tournament { return generate.Mixed(s) }
