def array(g):
    values = g.list(0, g.pick([2, 12, 300]), lambda: g.pick([g.int(0, 9), -g.int(1, 9), 2147483647, -2147483648]))
    return values, len(values)

def text(g):
    return "".join(g.list(0, g.pick([4, 12, 300]), lambda: g.pick(["a", " ", chr(g.int(33, 126))])))

def reverse(g): g.call("reverse", *array(g))

def bounds(g): g.call("bounds", *array(g) + (-77, 77))

def words(g): g.list(1, 2, lambda: g.call("count_words", text(g)))

def repeat(g): g.call("free", g.call("repeat", text(g), g.int(0, g.pick([2, 12]))))

def memory(g): g.pick([reverse, bounds, words, repeat])(g)
