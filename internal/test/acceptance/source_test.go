package acceptance

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestWarmAndFreshAgree(t *testing.T) {
	testenv.Slow(t)
	jdks := jdk.Installed()
	if len(jdks) == 0 {
		testenv.Missing(t, "a JDK")
	}
	cases, flags := 100, []string{"--timeout", "1s"}
	if !testenv.Sweep() {
		jdks, cases, flags = jdks[:1], 40, []string{"--rule", "bands"}
	}
	compare := func(group string, env []string, all []handIn) {
		for _, h := range all {
			if h.everyday || testenv.Sweep() {
				t.Run(group+"/"+h.name, func(t *testing.T) {
					t.Parallel()
					wantAgreement(t, h, env, cases, flags)
				})
			}
		}
	}
	for _, j := range jdks {
		compare(fmt.Sprint("JDK", j.Major), []string{"JAVA_HOME=" + j.Home},
			slices.Concat(javaStyles(), javaHazards(), javaMistakes()))
	}
	compare("other", nil, otherLanguages())
}

func wantAgreement(t *testing.T, h handIn, env []string, cases int, flags []string) {
	if h.fault == "crash" { // filling the stack or the heap takes about a second
		flags = append(slices.Clip(flags), "--timeout", "10s")
	}
	dir := h.folder(t)
	warm := h.wantResult(t, checkSource(t, env, dir, cases, flags...))
	fresh := h.wantResult(t, checkSource(t, env, dir, cases, append([]string{"--fresh"}, flags...)...))
	if warm.Score != fresh.Score {
		t.Errorf("%v points warm and %v fresh", warm.Score, fresh.Score)
	}
	for i, rule := range warm.Rules {
		if other := fresh.Rules[i]; rule.MaxPoints > 0 && rule.Status != other.Status {
			t.Errorf("rule %s is %s warm and %s fresh:\n%+v\n%+v",
				rule.ID, rule.Status, other.Status, rule.Failure, other.Failure)
		}
	}
}

// wantResult demands full points of a correct program, and its fault of a wrong one.
func (h handIn) wantResult(t testing.TB, p *process) result.Result {
	t.Helper()
	if h.fault == "" {
		r := p.wantBehaviour(t, result.Pass)
		if !slices.ContainsFunc(r.Rules, func(rule result.Rule) bool { return rule.Points < rule.MaxPoints }) {
			return r
		}
		t.Fatalf("points are lost\n%s", p)
	}
	r := p.wantBehaviour(t, result.Fail)
	showsFault := func(rule result.Rule) bool { return rule.Failure.Kind == h.fault }
	if !slices.ContainsFunc(rulesWith(t, r, result.Fail), showsFault) {
		t.Fatalf("no failure of kind %s\n%s", h.fault, p)
	}
	return r
}

// wantBehaviour is wantVerdict for source code, whose structure may cost the exit status.
func (p *process) wantBehaviour(t testing.TB, want string) result.Result {
	t.Helper()
	if r := p.result(t); r.Verdict == want && len(r.Deductions) > 0 {
		p.wantExit(t, 1)
		return r
	}
	return p.wantVerdict(t, want)
}

// TestEveryStyleIsJudgedRightly is the warm half of TestWarmAndFreshAgree, on more cases.
func TestEveryStyleIsJudgedRightly(t *testing.T) {
	needSandbox(t)
	all, cases := sample(javaStyles(), 2), 20
	if testenv.Sweep() {
		all, cases = slices.Concat(all, javaMistakes(), otherLanguages()), defaultCases
	}
	g := newGrader(t)
	for _, h := range all {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			if r := h.grade(t, g, h.folder(t), cases); r.Fresh {
				t.Error("the fast path was given up")
			}
		})
	}
}

func TestEightTimesMoreJobsThanCores(t *testing.T) {
	jobs := 8 * runtime.NumCPU()
	cases := 200
	if testenv.Sweep() {
		cases = defaultCases
	}
	h := handInOf("correct/c", "C")
	h.wantResult(t, checkSource(t, nil, h.folder(t), cases, "--jobs", fmt.Sprint(jobs)))
	if !testenv.Sweep() {
		return
	}
	h = pythonHandIn("plain", pythonPrints)
	h.wantResult(t, checkSource(t, nil, h.folder(t), cases, "--jobs", fmt.Sprint(jobs)))
	h = javaHandIn("solution")
	dir := h.folder(t)
	h.wantResult(t, checkSource(t, nil, dir, 200, "--jobs", fmt.Sprint(jobs), "--fresh"))
	// A warm JVM takes one case at a time, so there the jobs are submissions.
	g := newGrader(t)
	var class sync.WaitGroup
	for range min(jobs, 32) {
		class.Go(func() { t.Run("in a class", func(t *testing.T) { h.grade(t, g, dir, cases) }) })
	}
	class.Wait()
}
