METHOD = "tasoita"

# Names do not matter, so they repeat.
NAMES = ["Aino", "Eero", "Kaisa", "Väinö", "Olli"]

def people(g, pulses):
    return [g.new("Henkilo", "Aino", 1.7, 70.0, pulse) for pulse in pulses]

def one_call(g, cls):
    # A narrow range repeats values, which misleads a search for a pulse's place.
    low, high = g.pick([(60, 100), (60, 62), (30, 220), (150, 152)])
    longest = g.pick([4, 10, 20])
    given = g.list(1, longest, lambda: g.new("Henkilo", g.pick(NAMES), 1.7, 70.0, g.int(low, high)))
    g.new(cls).tasoita(given)

def two_calls(g, cls):
    later = g.list(3, 5, lambda: g.int(60, 80))
    earlier = g.list(3, 5, lambda: g.int(100, 120))
    g.new(cls).tasoita(people(g, later))
    used = g.new(cls)
    used.tasoita(people(g, earlier))
    used.tasoita(people(g, later))

def input_after(g, cls):
    given = g.value("List<Henkilo>", people(g, g.list(3, 6, lambda: g.int(60, 100))))
    g.new(cls).tasoita(given, ignore = True)
    g.show(given, read = ["getSyke"])

def no_data(g, cls):
    g.new(cls).tasoita([])

def answer(step, result):
    return ["an exception" if result.exception else repr(result.value)]

def reuse(input, output):
    """Compares the object with a new one, so that a mistake in the answer itself is not paid for twice."""
    fresh, earlier, again = [answer(step, result) for step, result in zip(input, output) if step.method == METHOD]
    if again != fresh:
        return "remembers"
    return "constant" if again == earlier else "afresh"

def starts_afresh(input, output):
    found = reuse(input, output)
    fresh, _, again = [answer(step, result) for step, result in zip(input, output) if step.method == METHOD]
    if found == "remembers":
        return wrong("the same data got another answer from an object that had been used before", want = "; ".join(fresh), got = "; ".join(again), line = len(input))
    if found == "constant":
        return wrong("the second call got the first call's answer, though their data have nothing in common", line = len(input))

def input_kept(input, output, expected):
    before, after = expected[-1].value, output[-1].value
    if after != before:
        return wrong("the method changed the data that it was given", want = repr(before), got = repr(after), line = len(input))

def for_both(steps):
    return [lambda g: steps(g, "MittaustenTasoittaja1"), lambda g: steps(g, "MittaustenTasoittaja2")]

one_call_1, one_call_2 = for_both(one_call)
two_calls_1, two_calls_2 = for_both(two_calls)
input_after_1, input_after_2 = for_both(input_after)
no_data_1, no_data_2 = for_both(no_data)
