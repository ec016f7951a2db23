# The judges of the imported tests, which compare as GitHub Classroom does. What a sample's
# .out file gives as the output is the text to look for, or the pattern to match.

def exact(input, output, expected):
    want, got = trimmed(expected), trimmed(output)
    for wanted, printed in zip(want.split("\n") + [""], got.split("\n") + [""]):
        if wanted != printed:
            return wrong("the output differs", want = wanted, got = printed)
    if want != got:
        return wrong("the output ends too early" if len(got) < len(want) else "the output goes on after it should end")

def included(input, output, expected):
    if trimmed(expected) not in trimmed(output):
        return wrong("the output does not contain %r" % trimmed(expected))

def regex(input, output, expected):
    if re.search(expected.stdout, trimmed(output)) == None:
        return wrong("nothing in the output matches the pattern " + expected.stdout)

def trimmed(output):
    return output.stdout.replace("\r\n", "\n").strip()
