package intake_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/test/testenv"
)

// Each pattern takes a name, a student's number and an attempt.
var patterns = map[string][]string{
	"folder": {"%[1]s %[2]d/a.py", "%[1]s %[2]d.py"},
	"canvas": {"%[1]s_%[2]d_%[2]d%[3]d_a.py", "%[1]s_LATE_%[2]d_%[2]d%[3]d_a.py"},
	"moodle": {
		"%[1]s_%[2]d_assignsubmission_file/a.py", "%[1]s_%[2]d_assignsubmission_file_/a.py",
		"%[1]s_%[2]d_assignsubmission_file_a.py",
	},
	"blackboard":  {"P_1_%[2]d%[1]s_attempt_2025-03-0%[3]d-21-15-09_a.py"},
	"brightspace": {"%[2]d-9 - %[1]s - Sep %[3]d, 2024 926 PM/a.py", "%[2]d-9 - %[1]s- Sep %[3]d, 2024 926 PM - a.py"},
	"github":      {"p-submissions/p-%[1]s-%[2]d/a.py"},
	"gradescope":  {"assignment_1_export/submission_%[2]d/%[1]s.py"},
}

func TestEveryEntryIsAccountedForOnce(t *testing.T) {
	rounds := 15
	if testenv.Sweep() {
		rounds = 500
	}
	names := []string{"Jane Doe", "jane doe", "o_neil", "Núñez-Li", "a:b", "李", "CON", "x - y"}
	strays := []string{"notes.txt", "__MACOSX/._a", ".DS_Store", ".git/HEAD", "../up.py", "index.html"}
	for layout, variants := range patterns {
		for seed := range rounds {
			r := rand.New(rand.NewPCG(uint64(seed), 1))
			wrapper := strings.Repeat("w/", r.IntN(3))
			class, ids := files{}, map[string]string{}
			// The class grows, and nobody's ID may change as it does.
			for number := 1; number <= 5; number++ {
				name, pattern := names[r.IntN(len(names))], variants[r.IntN(len(variants))]
				for attempt, last := 1, 1+r.IntN(3); attempt <= last; attempt++ {
					class[wrapper+fmt.Sprintf(pattern, name, number,
						attempt)] = map[bool]string{true: fmt.Sprint(number), false: "old"}[attempt == last]
				}
				class[wrapper[:2*r.IntN(len(wrapper)/2+1)]+strays[r.IntN(len(strays))]] = "stray"
				if number != 2 && number != 5 {
					continue
				}
				d := open(t, class.zip(t, "x.zip"))
				var programs []string
				for _, s := range d.Submissions {
					_, program, _ := strings.Cut(contents(s), "=")
					if id, seen := ids[program]; seen && id != s.ID {
						t.Errorf("%s, seed %d: %s became %s", layout, seed, id, s.ID)
					}
					ids[program], programs = s.ID, append(programs, program)
				}
				slices.Sort(programs)
				if d.Layout != layout || !slices.Equal(programs, strings.Fields("1 2 3 4 5")[:number]) {
					t.Fatalf("%s, seed %d: %q gave %q", layout, seed, class, describe(d, ""))
				}
				for entry := range class {
					if n := mentions(d, entry); n != 1 {
						t.Errorf("%s, seed %d: %s is accounted for %d times", layout, seed, entry, n)
					}
				}
			}
		}
	}
}

func mentions(d *intake.Download, entry string) (n int) {
	var paths []string
	for _, s := range d.Submissions {
		paths = append(paths, s.Entries...)
	}
	for _, u := range d.Unused {
		paths = append(paths, u.Path)
	}
	for _, path := range paths {
		if strings.HasPrefix(entry+"/", path+"/") {
			n++
		}
	}
	return n
}
