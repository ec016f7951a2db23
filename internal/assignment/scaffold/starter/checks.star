# Starlark is a small Python. A generator asks g for every choice, and umpire shrinks
# a failure by making those choices fewer and lower.

def marks(g):
    """A count, and then that many marks from 0 to 100."""
    marks = g.list(1, 20, lambda: g.int(0, 100))
    return [len(marks), marks]  # a line for each item

# A view picks what one rule compares, from the solution's output and from the student's.

def first_line(input, output):
    return output.splitlines()[:1]

def second_line(input, output):
    return output.splitlines()[1:]
