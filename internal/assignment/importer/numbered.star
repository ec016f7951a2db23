# The judge of the imported tests. The runs of a test must together print just what is
# expected, down to the last newline, and the last run must end with the expected status.
def exactly(input, output, expected):
    if output.stdout != expected.stdout:
        return difference("the output", expected.stdout, output.stdout)
    if output.stderr != expected.stderr:
        return difference("the error output", expected.stderr, output.stderr)
    if output.exit != expected.exit:
        return wrong("the exit status is %d, and should be %d" % (output.exit, expected.exit))

def difference(what, want, got):
    if want == got + "\n":
        return wrong(what + " lacks its last newline")
    if got == want + "\n":
        return wrong(what + " has a newline too many at its end")
    for wanted, printed in zip(want.split("\n"), got.split("\n")):
        if wanted != printed:
            return wrong(what + " differs", want = wanted, got = printed)
    return wrong(what + (" ends too early" if len(got) < len(want) else " goes on after it should end"))
