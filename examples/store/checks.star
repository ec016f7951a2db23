def key(g):
    return g.pick(["a", "ab", "B", "a=b", " a "])

def change(g):
    value = g.pick(["1", "two words ", "x=y", ""])
    g.run(["delete", key(g)] if g.int(0, 2) == 2 else ["set", key(g), value])

def session(g):
    g.list(0, 6, lambda: change(g))
    g.list(1, 3, lambda: g.run(g.pick([["get", key(g)], ["keys"]])))

def misuse(g):
    g.run(g.pick([[], ["get"], ["set", "a"], ["keys", "a"], ["delete", "a", "b"], ["fetch", "a"]]))
