package assignment

import (
	"cmp"
	"fmt"

	"github.com/umpire/umpire/internal/result"
)

// mostInPolicy bounds points and hours, which also shuts out inf and nan.
const mostInPolicy = 1_000_000

type marksTable struct {
	Manual float64     `toml:"manual"`
	Late   []lateTable `toml:"late"`
}

type lateTable struct {
	AfterHours *float64 `toml:"after_hours"`
	FromHours  *float64 `toml:"from_hours"`
	Percent    *float64 `toml:"percent"`
	Points     *float64 `toml:"points"`
	PerHours   *float64 `toml:"per_hours"`
	RoundDown  bool     `toml:"round_down"`
}

func (l *loader) readPolicy() error {
	policy := &l.a.Policy
	policy.Manual = l.Marks.Manual
	if !(policy.Manual >= 0 && policy.Manual <= mostInPolicy) {
		return l.errorf("marks.manual", "manual must be from 0 to %d: it is how many points you enter by hand",
			mostInPolicy)
	}
	for i, t := range l.Marks.Late {
		key := fmt.Sprint("marks.late.", i)
		band, err := l.readLateBand(key, t)
		if err != nil {
			return err
		}
		if i > 0 && band.Hours <= policy.Late[i-1].Hours {
			return l.errorf(key, "this penalty must start later than the one before it; "+
				"give it an after_hours or from_hours above %v", policy.Late[i-1].Hours)
		}
		policy.Late = append(policy.Late, band)
	}
	return nil
}

func (l *loader) readLateBand(key string, t lateTable) (band result.LateBand, err error) {
	number := func(name string, written *float64, most int) float64 {
		if written == nil {
			return 0
		}
		if !(*written >= 0 && *written <= float64(most)) {
			err = cmp.Or(err, l.errorf(key+"."+name, "%s must be from 0 to %d", name, most))
		}
		return *written
	}
	band = result.LateBand{
		Hours:     number("after_hours", t.AfterHours, mostInPolicy) + number("from_hours", t.FromHours, mostInPolicy),
		Inclusive: t.FromHours != nil,
		Percent:   number("percent", t.Percent, 100),
		Points:    number("points", t.Points, mostInPolicy),
		PerHours:  number("per_hours", t.PerHours, mostInPolicy),
		RoundDown: t.RoundDown,
	}
	switch {
	case err != nil:
	case t.AfterHours != nil && t.FromHours != nil:
		err = l.errorf(key+".from_hours",
			"keep one of after_hours (more than so late) and from_hours (at least so late)")
	case (t.Percent == nil) == (t.Points == nil):
		err = l.errorf(key, "say what late work loses with one of percent (of its own mark) and points")
	case t.PerHours != nil && band.PerHours < 0.01:
		err = l.errorf(key+".per_hours", "per_hours must be at least 0.01, such as 24 for each day begun; "+
			"leave it out to charge once")
	}
	return band, err
}
