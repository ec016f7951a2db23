package python

import (
	"cmp"
	"context"
	"fmt"

	"github.com/umpire/umpire/internal/lang"
)

// choosePlan keeps to the usual Python unless another has more of what the program asks for.
// Of those that refuse the code, the newest has the last word.
func (l *toolchain) choosePlan(ctx context.Context, r lang.Request, sources []lang.Source) (*plan, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	best, err := l.plan(ctx, usual, r, sources)
	if err != nil || best.shortfall() == 0 {
		return best, err
	}
	others, err := l.others(ctx, usual)
	if err != nil {
		return nil, err
	}
	for _, python := range others {
		if best.shortfall() == 0 || best.refusal != nil && python.Minor <= best.python.Minor {
			break
		}
		p, err := l.plan(ctx, python, r, sources)
		if err == nil && (best.refusal != nil || p.shortfall() < best.shortfall()) {
			best = p
		}
	}
	if best.python != usual {
		repair := fmt.Sprintf("Ran with %s (%s), since %s lacks something that the program uses.",
			best.python.name(), best.python.Executable, usual.name())
		best.repairs = append(best.repairs, repair)
	}
	return best, cmp.Or(ctx.Err(), best.refusal)
}

func (l *toolchain) plan(
	ctx context.Context, python *interpreter, r lang.Request, sources []lang.Source,
) (*plan, error) {
	modules, err := survey(ctx, python, l.config(python), sources)
	if err != nil {
		return nil, err
	}
	return modules.plan(python, r)
}
