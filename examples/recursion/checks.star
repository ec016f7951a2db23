def nested(g, depth):
    return g.list(0, 3, lambda: nested(g, depth - 1) if depth and g.bool() else g.pick([0, 1, "", "ab"]))

def either(g):
    items = g.value("list", nested(g, 4))
    number = lambda: int("".join(g.list(1, 40, lambda: g.pick("0123456789")))) * g.pick([1, -1])
    g.list(1, 2, lambda: g.same(g.call("flatten", items), items) if g.bool() else g.call("digit_sum", number()))
