package assignment_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
)

func policy(t *testing.T, marks string) result.Policy {
	t.Helper()
	a, err := load(header + marks + "\n" + rule)
	if err != nil {
		t.Fatal(err)
	}
	return a.Policy
}

func TestPolicyOfTheLandUnterHandout(t *testing.T) {
	p := policy(t, `[marks]
manual = 5
late = [
  { percent = 20, round_down = true },
  { from_hours = 24, percent = 50, round_down = true },
  { from_hours = 48, percent = 75, round_down = true },
  { from_hours = 72, percent = 100 },
]`)
	if p.Manual != 5 {
		t.Errorf("manual is %v", p.Manual)
	}
	for mark := range 101 {
		fourFifths := int(float64(mark) * 0.8)
		for hours, want := range map[float64]int{
			-1: mark, 0: mark, 0.01: fourFifths, 23.99: fourFifths, 24: mark >> 1, 47.99: mark >> 1, 48: mark >> 2,
			71.99: mark >> 2, 72: 0, 999: 0,
		} {
			if got := p.AfterLateness(float64(mark), hours); got != float64(want) {
				t.Errorf("%d, %v hours late: got %v, want %d", mark, hours, got, want)
			}
		}
	}
}

func TestPenaltyPerPeriodWithGraceAndCutOff(t *testing.T) {
	for marks, wants := range map[string]map[float64]float64{
		"[[marks.late]]\nafter_hours = 0.25\npoints = 2\nper_hours = 24\n[[marks.late]]\nafter_hours = 72\n" +
			"percent = 100": {
			0.25: 15, 0.26: 13, 24: 13, 24.1: 11, 72: 9, 72.1: 0,
		},
		"[[marks.late]]\npercent = 10\nper_hours = 0.1": {1e-9: 13.5, 0.3: 10.5, 0.7: 4.5, 5: 0},
		"": {100: 15},
	} {
		for hours, want := range wants {
			if got := policy(t, marks).AfterLateness(15, hours); got != want {
				t.Errorf("%s\n%v hours late: got %v, want %v", marks, hours, got, want)
			}
		}
	}
}

func TestPolicyMistakesNameTheLineAndTheCure(t *testing.T) {
	const late = "[[marks.late]]\n"
	for marks, want := range map[string]string{
		"[marks]\nmanual = -1":                               ":4: manual must be from 0",
		"[marks]\nmanual = nan":                              ":4: manual must be from 0",
		late + "percent = 120":                               ":4: percent must be from 0 to 100",
		late + "percent = \"10%\"":                           ":4: percent must be a number",
		late + "per_hours = 24":                              ":3: say what late work loses",
		late + "percent = 1\npoints = 1":                     ":3: say what late work loses",
		late + "points = 1\nper_hours = 0":                   ":5: per_hours must be at least",
		late + "points = 1\nper_hour = 1":                    `:5: unknown key "per_hour"; did you mean "per_hours"?`,
		late + "points = 1\nafter_hours = 1\nfrom_hours = 1": ":6: keep one of",
		late + "points = 1\n" + late + "points = 2":          ":5: this penalty must start later",
		"[marks]\nlate = [{ points = -1 }]":                  ":4: points must be from 0",
	} {
		if _, err := load(header + marks + "\n" + rule); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got: %v\nwant: %s", marks, err, want)
		}
	}
}
