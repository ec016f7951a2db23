METHOD = "painoindeksiRaportti"
LISTS = {
    "getAlipainoiset": "below 18.5",
    "getNormaalipainoiset": "from 18.5 to below 25",
    "getYlipainoiset": "from 25 to below 30",
    "getMerkittavastiYlipainoiset": "of 30 or more",
}
NAMES = ["Aino", "Eero", "Ilmari", "Kaisa", "Väinö", "Anna Liisa", "Olli", "Bo"]
IDLE = "this rule needs a report that goes by the weights, and the first two are alike though their weights differ"

# At a height of 2.0 these weights give the limits exactly, however the division is written.
LIMIT_WEIGHTS = [74, 100, 120]
PLAIN_WEIGHTS = [80.0, 60.0, 110.0, 140.0]

def build(g):
    """A height and a weight: at a limit, just beside one, or anywhere."""
    kind = g.int(0, 4)
    if kind == 0:
        return 2.0, g.pick(PLAIN_WEIGHTS)
    if kind == 1:
        return 2.0, float(g.pick(LIMIT_WEIGHTS))
    if kind == 2:
        return 2.0, (100 * g.pick(LIMIT_WEIGHTS) + g.pick([-10, 10, -1, 1, -100, 100])) / 100
    cm = g.int(140, 210)
    hectograms = g.int(120, 340 if kind == 3 else 600) * cm * cm // 10000

    # So near a limit, rounding errors would choose the list.
    index = 1000 * hectograms / (cm * cm)
    if any([abs(index - weight / 4) < 0.001 for weight in LIMIT_WEIGHTS]):
        hectograms += 1
    return cm / 100, hectograms / 10

def draw(g, names):
    name = g.pick(names)
    height, weight = build(g)
    return name, height, weight, g.int(60, 100)

def people(g, rows):
    return [g.new("Henkilo", *row) for row in rows]

def one_of_each(g, names, weights):
    """At a height of 1.0 the index is the weight, even by most wrong formulas."""
    return people(g, [(name, 1.0, weight, 60) for name, weight in zip(names, weights)])

def report(maker, given):
    maker.painoindeksiRaportti(given, read = list(LISTS))

def one_call(g, cls):
    given = people(g, g.list(1, 12, lambda: draw(g, NAMES)))
    report(g.new(cls), given)

def two_calls(g, cls):
    """Every list gets somebody, since impl-N grades the unused ones."""
    weights = [15.0, 22.0, 27.0, float(g.int(40, 45))]
    report(g.new(cls), one_of_each(g, NAMES[:4], weights))
    report(g.new(cls), one_of_each(g, NAMES[:4], weights[::-1]))
    used = g.new(cls)
    report(used, one_of_each(g, NAMES[4:], weights))
    report(used, one_of_each(g, NAMES[:4], weights))

def input_after(g, cls):
    given = g.value("List<Henkilo>", people(g, g.list(1, 6, lambda: draw(g, NAMES))))
    g.new(cls).painoindeksiRaportti(given, ignore = True)
    g.show(given, read = ["getNimi", "getPituus", "getPaino", "getSyke"])

def no_data(g, cls):
    report(g.new(cls), [])

def in_order(names):
    if names == None:
        return "null"
    return repr(sorted([str(name) for name in names]) if type(names) == "list" else names)

def answer(step, result):
    """The four lists, each sorted, since their order is free."""
    if type(result.value) != "dict":
        return ["an exception" if result.exception else "no report"]
    return [in_order(result.value.get(getter)) for getter in LISTS]

def lists(input, output):
    return answer(input[-1], output[-1])

def right_lists(input, output, expected):
    for getter, want, got in zip(LISTS, lists(input, expected), lists(input, output)):
        if want != got:
            indexes = [format("%s %.6g", p.args[0], p.args[2] / p.args[1] / p.args[1]) for p in input[-1].args[0]]
            why = "%s() must name those with an index %s (here: %s)" % (getter, LISTS[getter], ", ".join(indexes))
            return wrong(why, want = want, got = got, line = len(input))

def does_work(input, output):
    """The report changes when nothing but the weights does."""
    first, second = answers(input, output)[:2]
    return first != second

def answers(input, output):
    return [answer(step, result) for step, result in zip(input, output) if step.method == METHOD]

def reuse(input, output):
    """Compares the object with a new one, so that a mistake in the answer itself is not paid for twice."""
    given = answers(input, output)
    fresh, earlier, again = given[0], given[-2], given[-1]
    if again != fresh:
        return "remembers"
    if again == earlier:
        return "constant"
    return "afresh" if does_work(input, output) else "idle"

def starts_afresh(input, output):
    found, given = reuse(input, output), answers(input, output)
    fresh, again = "; ".join(given[0]), "; ".join(given[-1])
    if found == "remembers":
        why = "the same data got another answer from an object that had been used before"
        return wrong(why, want = fresh, got = again, line = len(input))
    if found == "constant":
        return wrong("the last two calls got the same answer, though their data differ", line = len(input))
    if found == "idle":
        return wrong(IDLE, got = fresh)

def input_kept(input, output, expected):
    before, after = expected[-1].value, output[-1].value
    if after != before:
        return wrong("the method changed the data that it was given", want = repr(before), got = repr(after), line = len(input))

def for_both(steps):
    return [lambda g: steps(g, "RaportinLuoja1"), lambda g: steps(g, "RaportinLuoja2")]

one_call_1, one_call_2 = for_both(one_call)
two_calls_1, two_calls_2 = for_both(two_calls)
input_after_1, input_after_2 = for_both(input_after)
no_data_1, no_data_2 = for_both(no_data)
