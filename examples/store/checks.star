def command(g, key):
    value = g.pick(["1", "two words ", "x=y", ""])
    g.run(g.pick([["get", key], ["set", key, value], ["set", key, value], ["delete", key], ["keys"]]))

def session(g):
    # Few keys in each case, so that one command often meets another's.
    keys = g.list(1, 3, lambda: g.pick(["a", "ab", "B", "a=b", " a "]))
    g.list(1, 8, lambda: command(g, g.pick(keys)))

def misuse(g):
    g.run(g.pick([[], ["get"], ["set", "a"], ["keys", "a"], ["delete", "a", "b"], ["fetch", "a"]]))
