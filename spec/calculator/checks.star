# A case is a list of steps for harness/CalculatorUser.java, which prints the screen after each.

# The first three are the kinds that the rulings name; "" types nothing.
NOT_INTEGERS = ["abc", "", "1.5", "-", "12x", "x7", "2,5", "1 2", "--3", "4-", "1e3"]

def enter(text, button):
    return (["type %s" % text] if text != "" else []) + ["press " + button]

def flat(groups):
    return [step for group in groups for step in group]

def amount(g):
    # Sums stay far inside int, and some need more digits than a float has.
    return g.int(1, g.pick([9, 9, 999, 40000000]))

def towards(total, target):
    """The steps that bring the result from total to target, with no negative input."""
    return enter(target - total, "+") if target >= total else enter(total - target, "-")

def visit(targets):
    return flat([towards(total, target) for total, target in zip([0] + targets, targets)])

# Generators. Most hold fixed steps that show every mistake of their rule, so that any seed finds it;
# the shrinker drops these like the others.

def then(g, groups):
    """Each group is nearly always there, but can be shrunk away."""
    return flat([group for group in groups if g.int(0, 49) > 0])

def opening():
    """Moves the result if either button works. A calculator that never moves would keep most rules."""
    return enter(5, "+") + enter(2, "-")

def look(g):
    return ["look"]

def overwriting(g):
    return ["overwrite %d" % g.int(1, 9), "type 5"] + then(g, [["press +", "overwrite 1"]])

def sums(g):
    targets = g.list(1, 6, lambda: amount(g))
    return visit(targets) + then(g, [enter(2, "+"), enter(1, "-"), enter(0, "+"), enter(20000001, "+")])

def negative_sums(g):
    steps = g.list(0, 4, lambda: enter(amount(g) * g.pick([-1, 1]), g.pick("+-")))
    return opening() + then(g, [enter(4, "-"), enter(-1, "+"), enter(-1, "-")]) + flat(steps)

def resets(g):
    # Each sum after a Z shows whether the old result has really been forgotten.
    rounds = g.list(0, 2, lambda: enter(amount(g), g.pick("+-")) + enter(g.pick(["7"] + NOT_INTEGERS), "Z"))
    fixed = flat([[enter(1, "+"), enter(text, "Z")] for text in ["7", "abc"]]) + [enter(1, "-"), ["press Z"]]
    return opening() + ["press Z"] + flat(rounds) + then(g, fixed + [enter(1, "+")])

def zeros(g):
    steps = visit(g.list(0, 4, lambda: g.pick([0, 1, -1, 0, 10, -205])) + [0]) if g.bool() else []
    return steps + then(g, [
        enter(1, "+"),
        enter(1, "-"),
        enter(1, "-"),
        enter(1, "+"),
        enter(0, "+"),
        enter(0, "-"),
        enter("abc", "+"),
        enter(1, "+"),
        enter("abc", "-"),
    ]) + opening() + ["press Z"]

def presses(g):
    steps = g.list(0, 3, lambda: enter(g.pick(["1", "-4", "0"] + NOT_INTEGERS), g.pick("+-Z")))
    fixed = [enter(text, button) for text in ["2", "abc"] for button in ["+", "-"]]
    fixed += [enter(1, "+") + enter(text, "Z") for text in ["2", "abc"]]
    return enter(1, "+") + flat(steps) + then(g, fixed)

def nonsense(g):
    # After a sum, so that both a reset and a repeat of the last number show.
    steps = g.list(0, 4, lambda: enter(g.pick(NOT_INTEGERS), g.pick("+-")))
    fixed = [enter(text, button) for text in NOT_INTEGERS[:3] for button in ["+", "-"]]
    return then(g, [enter("abc", "+")]) + opening() + then(g, fixed) + flat(steps)

# Reading the harness's output.

def plain(result):
    """A whole number in its plainest form, since the handout does not say how one is written."""
    text = result.strip().replace("\u2212", "-")
    if re.search(r"^-?\d{1,3}([ ,\x{a0}\x{202f}]\d{3})+$", text):
        text = re.sub(r"[^-\d]", "", text)
    value = number(re.sub(r"[.,]0+$", "", text))
    return str(int(value)) if value != None and abs(value) < 1e15 and value == int(value) else text

def screens(output):
    """Each step with what it left on the screen. The result is None where there is no calculator."""
    found = []
    for index, line in enumerate(output.splitlines()):
        match = re.search(r'^(.*?): result "(.*?)", input "(.*)", Z (\w+)$', line)
        step = re.search(r"^(at the start|(?:type|press|overwrite) .*?): ", line)
        if step:
            _, _, result, typed, z = match or [None] * 5
            result = result and plain(result)
            found.append({"step": step[1], "result": result, "input": typed, "z": z, "line": index + 1, "text": line})
    return found

def layout(input, output):
    return [line for line in output.splitlines() if not line.startswith("at the start")]

def start(input, output):
    for screen in screens(output)[:1]:
        if screen["result"] != None:
            return 'at the start: result "%(result)s", input "%(input)s"' % screen
    return [re.sub(r", Z \w+$", "", line) for line in output.splitlines()[:1]]

def results(input, output):
    return ["%s: %s" % (s["step"], s["result"] if s["result"] != None else "no result is shown")
            for s in screens(output) if s["step"].startswith("press")]

# Judges. Each compares the screen with itself a step earlier, so that wrong arithmetic costs only its own rules.

def should(why, now, **right):
    """A failure that shows the screen as it is, beside the same with the wrong part put right."""
    want = '%(step)s: result "%(result)s", input "%(input)s", Z %(z)s' % dict(now, **right)
    return wrong(why, want = want, got = now["text"], line = now["line"])

def watch(input, output, check):
    seen = screens(output)
    if len(seen) != 1 + len(re.findall(r"(?m)^\s*(?:type|press|overwrite) ", input)):
        return wrong("the program ended before the last step")
    for before, now in zip([None] + seen, seen):
        if now["result"] == None:
            return wrong("a result and an input field should be on the screen")
        failure = check(before, now)
        if failure != None:
            return failure
    return None

def pressed(before, now, buttons):
    return before and now["step"] in ["press " + button for button in chars(buttons)]

def is_zero(screen):
    return number(screen["result"]) == 0

def never(output, shows, what):
    """Fails a program that keeps a rule only by doing nothing."""
    if not any([shows(screen) for screen in screens(output)]):
        return wrong("nothing shows that this rule is kept, since " + what)

def no_typing(output):
    return never(output, lambda s: s["step"].startswith("type") and s["input"], "the input field takes no typing")

def no_sums(output):
    still = (None, 0, number(screens(output)[0]["result"]))
    return never(output, lambda s: number(s["result"]) not in still, "+ and - never bring the result to a new number")

def signs(input, output):
    """The opening shows which way each button counts. If that is the wrong way, `arithmetic` charges for it."""
    ways = {}

    def check(before, now):
        typed = number(before["step"].removeprefix("type ")) if pressed(before, now, "+-") else None
        if type(typed) != "int":
            return None
        old, new = number(before["result"]) or 0, number(now["result"])
        usual = 1 if now["step"] == "press +" else -1
        if now["step"] not in ways:
            ways[now["step"]] = ([way for way in (-usual, 0) if new == old + way * typed] + [usual])[0]
        if new not in (old + usual * typed, old + ways[now["step"]] * typed):
            return should("the result is wrong", now, result = old + usual * typed)

    return watch(input, output, check) or no_sums(output)

def unchanged(input, output):
    def check(before, now):
        if now["step"].startswith("overwrite") and now["result"] != before["result"]:
            return should("typing in the result field changed it", now, result = before["result"])

    return watch(input, output, check) or no_typing(output)

def reset(input, output):
    firsts = {}  # what each entry has made of a result of 0
    works = "Z enabled" in output

    def check(before, now):
        if pressed(before, now, "Z"):
            # A Z that is only sometimes disabled by mistake is the business of z-disabled.
            if not is_zero(now) and (before["z"] != "disabled" or not works):
                return should("the result should be 0 after Z", now, result = "0", z = "disabled")
        elif pressed(before, now, "+-") and is_zero(before):
            first = firsts.setdefault((before["input"], now["step"]), now)
            if first["result"] != now["result"]:
                return should("the same entry gave another result earlier, and both began from 0", now, result = first["result"], z = first["z"])

    return watch(input, output, check) or no_sums(output)

def z_disabled(input, output):
    def check(before, now):
        if number(now["result"]) == None:
            return None
        if is_zero(now) and now["z"] != "disabled":
            return should("Z should be disabled, as the result is 0", now, z = "disabled")
        if not is_zero(now) and now["z"] != "enabled":
            return should("Z should be enabled, as the result is not 0", now, z = "enabled")

    return watch(input, output, check) or no_sums(output) or never(output, is_zero, "the result is never 0")

def cleared(input, output):
    def check(before, now):
        if pressed(before, now, "+-" if before and before["z"] != "enabled" else "+-Z") and now["input"] != "":
            return should("the input field should be empty after a press", now, input = "")

    return watch(input, output, check) or no_typing(output)

def ignored(input, output):
    def check(before, now):
        # A field that filters keys may hold an integer whatever was typed.
        if pressed(before, now, "+-") and not re.search(r"^\s*[-+]?\d+\s*$", before["input"]) and now["result"] != before["result"]:
            why = "the input %r is not an integer, so the result should not change" % before["input"]
            return should(why, now, result = before["result"], z = before["z"])

    return watch(input, output, check) or no_sums(output)

def calm(input, output):
    thrown = re.search(r"(?m)^    uncaught (.*)", output)
    return wrong("an event handler threw %s; catch it, or check the input first" % thrown[1]) if thrown else None
