METHOD = "tasoita"
IDLE = "this rule needs a method that mixes each pulse with its neighbours, and the first two answers do not show that"

# Names do not matter, so they repeat.
NAMES = ["Aino", "Eero", "Kaisa", "Väinö", "Olli"]

def people(g, pulses):
    return [g.new("Henkilo", "Aino", 1.7, 70.0, pulse) for pulse in pulses]

def one_call(g, cls):
    # A narrow range repeats values, which misleads a search for a pulse's place.
    low, high = g.pick([(60, 100), (60, 62), (30, 220), (150, 152)])
    longest = g.pick([4, 10, 20])
    given = g.list(3, longest, lambda: g.new("Henkilo", g.pick(NAMES), 1.7, 70.0, g.int(low, high)))
    g.new(cls).tasoita(given)

def two_calls(g, cls):
    lowest = g.int(60, 70)
    pulses = [lowest + rise for rise in [0, 30, 10, 40, 20]]
    g.new(cls).tasoita(people(g, pulses))
    g.new(cls).tasoita(people(g, pulses[:2] + [pulses[2] + 6] + pulses[3:]))
    used = g.new(cls)
    used.tasoita(people(g, g.list(3, 5, lambda: g.int(120, 140))))
    used.tasoita(people(g, pulses))

def input_after(g, cls):
    given = g.value("List<Henkilo>", people(g, g.list(3, 6, lambda: g.int(60, 100))))
    g.new(cls).tasoita(given, ignore = True)
    g.show(given, read = ["getSyke"])

def few_people(g, cls):
    g.new(cls).tasoita(people(g, g.list(1, 2, lambda: g.int(60, 100))))

def no_data(g, cls):
    g.new(cls).tasoita([])

def answer(step, result):
    return ["an exception" if result.exception else repr(result.value)]

def does_work(input, output):
    """A change in one pulse spreads to another value, and does not just move a mean of them all."""
    first, second = [result.value or [] for result in output if result.method == METHOD][:2]
    changed = [a for a, b in zip(first, second) if a != b]
    return len(changed) > 1 and any([value != first[0] for value in first])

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
    return [lambda g: steps(g, "MittaustenTasoittaja1"), lambda g: steps(g, "MittaustenTasoittaja2")]

one_call_1, one_call_2 = for_both(one_call)
two_calls_1, two_calls_2 = for_both(two_calls)
input_after_1, input_after_2 = for_both(input_after)
no_data_1, no_data_2 = for_both(no_data)
few_people_1, few_people_2 = for_both(few_people)
