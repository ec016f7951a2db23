def command(g):
    number = g.pick([0, 1, 2, 3, -1, 1000])
    return g.pick(["print", ["add", number], ["add", number], ["remove", number]])

def commands(g):
    return g.list(0, 15, command)
