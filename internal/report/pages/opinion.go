package pages

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// The class is a second opinion on the assignment. A program that passes the samples and fails elsewhere has a bug,
// or was given an input that the handout does not allow, or is right where the solution is wrong.

// mostDisputes is how many inputs an instructor is asked to look at.
const mostDisputes = 5

// An Opinion has the inputs on which programs fail that pass the samples, those with the most programs first.
type Opinion struct {
	// Voters counts the programs that pass the samples, and Who says so: "12 programs that pass the samples".
	Voters   int
	Who      string
	Disputes []*Dispute
	// Others counts the programs that fail only on further inputs.
	Others int
}

// A Dispute is one input.
type Dispute struct {
	Input    string
	Students []*person
	// Agreed counts those who give the commonest other answer, which Example shows.
	Agreed  int
	Example example
	// Warning is set if that is most of the voters.
	Warning string
}

// A vote is one student's failure.
type vote struct {
	example
	// input and answer are hashes, since a proof is cut short. The answer is zero if there is none to agree with.
	input, answer [sha256.Size]byte
	want, got     string
}

func (x *Index) addVotes(who *person, r *result.Result) {
	if r.Samples != result.Pass && r.Samples != result.NoSamples {
		return
	}
	x.voters, x.sampled = x.voters+1, r.Samples == result.Pass
	for _, rule := range r.Rules {
		// A rule with points gives a note only for what it accepts.
		counts := rule.Status == result.Fail || rule.Status == result.Note && rule.MaxPoints == 0
		f := report.EvidenceOf(rule)
		if !counts || !f.HasExample() {
			continue
		}
		v := vote{input: sha256.Sum256([]byte(f.Input)), want: brief(f.Want), got: brief(f.Got)}
		v.example = example{Of: who, Rule: rule.ID, size: len(f.Input), Proof: briefProof(f).shortened()}
		if f.Kind == "wrong-output" && strings.TrimSpace(f.Output) != "" {
			v.answer = sha256.Sum256([]byte(text.Squeeze(f.Want) + "\n" + text.Squeeze(f.Got)))
		}
		if !slices.ContainsFunc(x.votes, func(old vote) bool { return old.Of == who && old.input == v.input }) {
			x.votes = append(x.votes, v)
		}
	}
}

// Opinion is that of the students added so far. Its texts are raw, which a terminal needs made safe.
func (x *Index) Opinion() Opinion {
	o := Opinion{Voters: x.voters, Who: text.Count(x.voters, "program")}
	if x.sampled {
		o.Who += lists.Either(x.voters == 1, " that passes", " that pass") + " the samples"
	}
	all := lists.Map(alike(x.votes, func(v vote) [sha256.Size]byte { return v.input }), o.dispute)
	slices.SortStableFunc(all, func(a, b *Dispute) int {
		return cmp.Or(len(b.Warning)-len(a.Warning), len(b.Students)-len(a.Students), a.Example.size-b.Example.size)
	})
	// An input is worth a look only if it accounts for someone new.
	told := map[*person]bool{}
	for _, d := range all {
		fresh := lists.Without(d.Students, func(p *person) bool { return told[p] })
		for _, p := range fresh {
			told[p] = true
		}
		if len(fresh) > 0 && len(o.Disputes) < mostDisputes {
			o.Disputes = append(o.Disputes, d)
		} else {
			o.Others += len(fresh)
		}
	}
	return o
}

// alike collects the votes that share a key, in the order in which the keys appear.
func alike(votes []vote, key func(vote) [sha256.Size]byte) (all [][]vote) {
	at := map[[sha256.Size]byte]int{}
	for _, v := range votes {
		if _, known := at[key(v)]; !known {
			at[key(v)], all = len(all), append(all, nil)
		}
		all[at[key(v)]] = append(all[at[key(v)]], v)
	}
	return all
}

func (o Opinion) dispute(votes []vote) *Dispute {
	d := &Dispute{Input: votes[0].Proof.Input, Example: votes[0].example}
	d.Students = lists.Map(votes, func(v vote) *person { return v.Of })
	answered := lists.Where(votes, func(v vote) bool { return v.answer != [sha256.Size]byte{} })
	for _, same := range alike(answered, func(v vote) [sha256.Size]byte { return v.answer }) {
		if len(same) <= d.Agreed {
			continue
		}
		d.Agreed, d.Example = len(same), same[0].example
		if d.Agreed > 1 && 2*d.Agreed > o.Voters {
			d.Warning = fmt.Sprintf("%d of the %s give the same other answer to the input %s, under rule %s%s. "+
				"The solution may be the one that is wrong, or the handout may leave this open.",
				d.Agreed, o.Who, d.Quoted(), d.Example.Rule, same[0].difference())
		}
	}
	return d
}

func (v vote) difference() string {
	if v.want == "" || v.got == "" {
		return ""
	}
	return fmt.Sprintf(": %s in place of %s", quoted(v.got), quoted(v.want))
}

// Quoted is the input on one line.
func (d *Dispute) Quoted() string { return quoted(d.Input) }

func quoted(s string) string {
	const most = 80
	s = strings.TrimSuffix(s, "\n")
	if letters := []rune(s); len(letters) > most {
		return fmt.Sprintf("%q...", string(letters[:most]))
	}
	return fmt.Sprintf("%q", s)
}

// Warnings tell of the inputs on which most of the class disagrees with the solution.
func (o Opinion) Warnings() []string {
	warnings := lists.Map(o.Disputes, func(d *Dispute) string { return d.Warning })
	return lists.Without(warnings, func(w string) bool { return w == "" })
}
