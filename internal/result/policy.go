package result

import "math"

// A Policy is how an assignment turns scores into marks.
type Policy struct {
	// Manual is how many points the instructor enters by hand, on top of the score.
	Manual float64 `json:"manual,omitempty"`
	// Late is in order of hours. Only the last band that is reached applies.
	Late []LateBand `json:"late,omitempty"`
}

// A LateBand is the penalty for work that is over Hours late.
type LateBand struct {
	Hours float64 `json:"hours"`
	// Inclusive takes in work that is exactly Hours late.
	Inclusive bool `json:"inclusive,omitempty"`
	// Percent of the mark and Points are lost once, or for every PerHours begun since the deadline.
	Percent  float64 `json:"percent,omitempty"`
	Points   float64 `json:"points,omitempty"`
	PerHours float64 `json:"per_hours,omitempty"`
	// RoundDown makes what is left a whole number.
	RoundDown bool `json:"round_down,omitempty"`
}

// AfterLateness returns what is left of a mark for work that is so many hours late.
func (p Policy) AfterLateness(mark, hours float64) float64 {
	var band LateBand
	for _, b := range p.Late {
		if hours > 0 && (hours > b.Hours || b.Inclusive && hours == b.Hours) {
			band = b
		}
	}
	times := 1.0
	if band.PerHours > 0 {
		times = max(1, math.Ceil(Round(hours/band.PerHours)))
	}
	left := Round(max(0, mark-times*(mark*band.Percent/100+band.Points)))
	if band.RoundDown {
		return math.Floor(left)
	}
	return left
}
