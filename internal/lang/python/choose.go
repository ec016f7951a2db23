package python

import (
	"cmp"
	"context"
	"fmt"
)

// planned is a plan, or something that has one in it.
type planned interface{ itself() *plan }

func (p *plan) itself() *plan { return p }

// choosePlan keeps to the usual Python unless another has more of what the program asks for.
// Of those that refuse the code, the newest has the last word.
func choosePlan[P planned](ctx context.Context, l *toolchain, with func(*interpreter) (P, error)) (chosen P, _ error) {
	usual, err := l.find(ctx)
	if err != nil {
		return chosen, err
	}
	if chosen, err = with(usual); err != nil || chosen.itself().shortfall() == 0 {
		return chosen, err
	}
	best := chosen.itself()
	others, err := l.others(ctx, usual)
	if err != nil {
		return chosen, err
	}
	for _, python := range others {
		if best.shortfall() == 0 || best.refusal != nil && python.Minor <= best.python.Minor {
			break
		}
		p, err := with(python)
		if err == nil && (best.refusal != nil || p.itself().shortfall() < best.shortfall()) {
			chosen, best = p, p.itself()
		}
	}
	if best.python != usual {
		repair := fmt.Sprintf("Ran with %s (%s), since %s lacks something that the program uses.",
			best.python.name(), best.python.Executable, usual.name())
		best.repairs = append(best.repairs, repair)
	}
	return chosen, cmp.Or(ctx.Err(), best.refusal)
}
