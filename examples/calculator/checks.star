def operation(g, slips):
    operators = g.list(0, slips, lambda: g.pick(["x", "7", "++"])) + [g.pick("+-*")]
    numbers = g.list(0, slips, lambda: g.pick(["two", "1.5", "3x", "q"])) + [g.int(0, 20) * g.pick([1, -1])]
    return operators + numbers

def careful(g, slips = 0):
    return [line for lines in g.list(0, 5, lambda: operation(g, slips)) for line in lines] + ["q"]

def careless(g):
    return careful(g, slips = 2)
