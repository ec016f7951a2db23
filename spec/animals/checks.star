NAMES = ["Vuffe", "Karvinen", "Musti", "Mörri", "Iso Paha Susi", "rekku", "R2-D2", "100% Hurtta", "X"]
SOUNDS = {"Koira": "hauku", "Kissa": "mourua"}
OTHER = {"Koira": "Kissa", "Kissa": "Koira"}
INHERITED = ["getNimi", "syo", "nuku"]

def any_animals(g, method):
    """Elain is abstract, so it is reached through the dog, or the cat if there is no dog that compiles."""
    names = g.list(1, 2, lambda: g.pick(NAMES))
    for animal in [g.new(["Koira", "Kissa"], name) for name in names]:
        getattr(animal, method)()

    # The cat may have overridden the method.
    for animal in [g.new("Kissa", name, borrowed = True) for name in names]:
        getattr(animal, method)(borrowed = True)

def name(g):
    any_animals(g, "getNimi")

def eating(g):
    any_animals(g, "syo")

def sleeping(g):
    any_animals(g, "nuku")

def usually(g):
    """For steps that nearly every case should have, but that can be shrunk away."""
    return g.int(0, 9) > 0

def ask(animals, method):
    for animal in animals:
        getattr(animal, method)(ignore = True, borrowed = True)

def species(g, cls):
    animals = g.list(1, 3, lambda: g.new(cls) if g.bool() else g.new(cls, g.pick(NAMES)))
    for animal in animals + g.list(0, 1, lambda: g.pick(animals)):
        getattr(animal, SOUNDS[cls])()
    if usually(g):
        g.instance(animals[0], "Elain")

    # Names must reach Elain too. Comparing two animals leaves the inherited methods themselves to part 1.
    methods = [method for method in INHERITED if usually(g)]
    if methods:
        if g.bool():
            pair = [g.new(cls, "Vuffe"), g.new(OTHER[cls], "Vuffe", borrowed = True)]
        else:
            pair = [g.new(cls, cls), g.new(cls)]
        for method in methods:
            ask(pair, method)

def dog(g):
    species(g, "Koira")

def cat(g):
    species(g, "Kissa")

def sound(g, cls):
    name = g.pick(NAMES)
    animal = g.new(cls, name)
    g.instance(animal, "Aanteleva")
    g.list(1, 2, animal.aantele)
    getattr(animal, SOUNDS[cls])(ignore = True, borrowed = True)
    ask([animal], "syo")
    ask([g.new(OTHER[cls], name, borrowed = True)], "syo")

def dog_sound(g):
    sound(g, "Koira")

def cat_sound(g):
    sound(g, "Kissa")

def trimmed(text):
    return re.sub(r"[ \t]+\n", "\n", text)

def said(result):
    return str(result.value).rstrip() if result.method == "getNimi" else trimmed(result.printed)

def has_name(step, result):
    return step.receiver.args[0] in said(result)

def steps(input, methods):
    return [i for i, step in enumerate(input) if step.method in methods]

def first_wrong(input, output, expected, among, also = None):
    """Unlike the usual comparison, this demands the newline: without it the next call prints on the same line."""
    for i in among:
        method, want, got = input[i].method, said(expected[i]), said(output[i])
        if got in (want, also):
            continue
        why = "() must return the name" if method == "getNimi" else "() must print exactly this one line"
        verdict = wrong
        if got.rstrip(" \t") + "\n" == want:
            why = "() must end its line with a newline"
            if method == "nuku":
                why, verdict = "() does not end its line, so the next call prints on the same one", note
        return verdict(method + why, want = repr(want), got = repr(got), line = i + 1)

def wrong_type(input, output):
    for i, step in enumerate(input):
        if "instanceof" in step.java and not output[i].value:
            parent = re.search(r"instanceof (\w+)", step.java)[1]
            return wrong("the class must %s %s" % ("implement" if parent == "Aanteleva" else "extend", parent), line = i + 1)

def inherited_works(input, output, expected):
    """A species that loses its name, while the other has it, pays in its own part."""
    asked = steps(input, INHERITED)
    count = len([step for step in input if step.type == "Koira"])
    dogs, cats = asked[:count], asked[count:]
    named = [kind for kind in [dogs, cats] if kind and all([has_name(input[i], output[i]) for i in kind])]
    return first_wrong(input, output, expected, named[0] if len(named) == 1 else asked)

def behaviour(input, output):
    compared = {said(output[i]): True for i in steps(input, INHERITED)}
    shown = [output[i] for i in steps(input, ["hauku", "mourua", ""])]
    return [repr([r.value, r.exception, trimmed(r.printed)]) for r in shown] + [len(compared)]

def name_lost(input, output):
    asked = steps(input, INHERITED)
    for i, j in zip(asked[::2], asked[1::2]):
        first, second = repr(said(output[i])), repr(said(output[j]))
        if not input[j].receiver.args:
            if first != second:
                why = "an animal that is given no name must behave as one that is named for its species"
                return wrong(why, want = first, got = second, line = j + 1)
        elif has_name(input[j], output[j]) and not has_name(input[i], output[i]):
            why = "%s() must use the name that the %s was given" % (input[i].method, input[i].receiver.type)
            return wrong(why, want = second, got = first, line = i + 1)

def species_prints(input, output, expected):
    sounds = steps(input, SOUNDS.values())
    return first_wrong(input, output, expected, sounds) or wrong_type(input, output) or name_lost(input, output)

def sounds_alike(input, output, expected):
    """aantele may repeat a mistake of hauku or mourua, which parts 2 and 3 grade, unless no animal uses its name."""
    own = [said(output[i]) for i in steps(input, SOUNDS.values()) if said(output[i]).strip()]
    named = any([has_name(input[i], output[i]) for i in steps(input, SOUNDS.values() + ["syo"])])
    also = own[0] if own and named else None
    return wrong_type(input, output) or first_wrong(input, output, expected, steps(input, ["aantele"]), also)
