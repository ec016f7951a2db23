def command(g):
    key = g.pick(["a", "ab", "B", "a=b", " a "])
    value = g.pick(["1", "two words ", "x=y", ""])
    g.run(g.pick([["get", key], ["set", key, value], ["set", key, value], ["delete", key], ["keys"]]))

def session(g):
    g.list(1, 8, command)

def misuse(g):
    g.run(g.pick([[], ["get"], ["set", "a"], ["keys", "a"], ["delete", "a", "b"], ["fetch", "a"]]))
