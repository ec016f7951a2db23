def scores(g):
    return g.list(0, 8, lambda: g.pick([g.int(0, 12), -g.int(1, 12), 2.5]))

def contest(g):
    g.list(1, 2, lambda: g.call("podium", scores(g), *g.list(0, 1, lambda: g.int(0, 5))))

def refusal(g):
    g.call("podium", scores(g), places = -g.int(1, 3))
