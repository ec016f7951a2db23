package proc

import (
	"errors"
	"testing"
	"time"
)

func TestAccount(t *testing.T) {
	const limit = time.Second
	for _, c := range []struct {
		name     string
		cpuShare float64
		awake    bool
		want     Breach
		after    time.Duration
	}{
		{"running", 1, true, Breach{Abort: Timeout}, limit},
		{"sleeping", 0, false, Breach{Abort: Timeout}, limit},
		{"running between looks", 0.5, false, Breach{Abort: Timeout}, limit},
		{"busy machine", 0.1, true, Breach{Abort: Timeout}, 10 * limit},
		{"starved", 0.001, true, Breach{Err: ErrStarved}, time.Minute + 40*limit},
	} {
		a := account{limits: Limits{Time: limit}, based: true}
		var got Breach
		var wall time.Duration
		for got == (Breach{}) && wall < time.Hour {
			wall += pollInterval
			got = a.charge(usage{cpu: time.Duration(float64(wall) * c.cpuShare), awake: c.awake}, pollInterval)
		}
		if got.Abort != c.want.Abort || !errors.Is(got.Err, c.want.Err) || wall < c.after ||
			wall > c.after+3*pollInterval {
			t.Errorf("%s: %+v after %v, want %+v after %v", c.name, got, wall, c.want, c.after)
		}
	}
}

func TestAccountForgivesASuspendedMachineAndOneOddLook(t *testing.T) {
	a := account{limits: Limits{Time: time.Second, Memory: 100}, based: true}
	for _, memory := range []int64{50, 150, 50, 150} {
		if got := a.charge(usage{memory: memory}, time.Hour); got != (Breach{}) {
			t.Fatalf("got %+v", got)
		}
	}
}
