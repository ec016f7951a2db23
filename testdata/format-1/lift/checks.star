def boarding(g):
    lift = g.new("Lift", g.int(1, 300))
    g.list(1, 8, lambda: lift.enter(g.int(1, 120)))

def fits(input, output, expected):
    for step, got, want in zip(input, output, expected):
        if step.method == "enter" and (got.value != want.value or got.exception or got.printed):
            return wrong("%s with room for %d" % (step.java, step.receiver.args[0]), want = want.value, got = got.value)
