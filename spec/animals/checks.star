NAMES = ["Vuffe", "Karvinen", "Musti", "Mörri", "Iso Paha Susi", "rekku", "R2-D2", "100% Hurtta", "Koira", "Kissa", "X"]
SOUNDS = {"Koira": "hauku", "Kissa": "mourua"}

def any_animals(g, method):
    """Elain is abstract, so it is reached through the dog, or the cat if there is no dog that compiles."""
    for animal in g.list(1, 2, lambda: g.new(["Koira", "Kissa"], g.pick(NAMES))):
        getattr(animal, method)()

    # The cat may have overridden the method.
    g.list(0, 1, lambda: getattr(g.new("Kissa", g.pick(NAMES), borrowed = True), method)(borrowed = True))

def name(g):
    any_animals(g, "getNimi")

def eating(g):
    any_animals(g, "syo")

def sleeping(g):
    any_animals(g, "nuku")

def species(g, cls):
    animals = g.list(1, 3, lambda: g.new(cls) if g.bool() else g.new(cls, g.pick(NAMES)))
    g.list(1, 4, lambda: getattr(g.pick(animals), SOUNDS[cls])())
    g.list(0, 1, lambda: g.instance(animals[0], "Elain"))

    # The default name must reach Elain too. Comparing two animals leaves the wording of syo to part 1.
    g.list(0, 1, lambda: [animal.syo(ignore = True, borrowed = True) for animal in (g.new(cls, cls), g.new(cls))])

def dog(g):
    species(g, "Koira")

def cat(g):
    species(g, "Kissa")

def sound(g, cls):
    animal = g.new(cls, g.pick(NAMES))
    g.instance(animal, "Aanteleva")
    g.list(1, 2, animal.aantele)
    getattr(animal, SOUNDS[cls])(ignore = True, borrowed = True)

def dog_sound(g):
    sound(g, "Koira")

def cat_sound(g):
    sound(g, "Kissa")

def trimmed(text):
    return re.sub(r"[ \t]+\n", "\n", text)

def first_wrong(input, output, expected, also = None):
    """Unlike the usual comparison, this demands the newline: without it the next call prints on the same line."""
    for i, step in enumerate(input):
        want, got = expected[i].printed, trimmed(output[i].printed)
        if "instanceof" in step.java and not output[i].value:
            return wrong("the class must inherit from " + re.search(r"instanceof (\w+)", step.java)[1], line = i + 1)
        if not want or got in (want, also):
            continue
        if got.rstrip(" \t") + "\n" == want:
            return wrong(step.method + "() must end its line with a newline", want = repr(want), got = repr(got), line = i + 1)
        return wrong(step.method + "() must print exactly this one line", want = repr(want), got = repr(got), line = i + 1)

def prints_lines(input, output, expected):
    return first_wrong(input, output, expected)

def behaviour(input, output):
    meals = {r.printed: True for r in output if r.method == "syo"}
    return [repr([r.value, r.exception, trimmed(r.printed)]) for r in output if r.method in ("hauku", "mourua", "")] + [len(meals)]

def species_prints(input, output, expected):
    meals = [i for i, step in enumerate(input) if step.method == "syo"]
    found = first_wrong(input[:meals[0]] if meals else input, output, expected)
    if found or len(meals) < 2:
        return found
    named, unnamed = [output[i].printed for i in meals]
    if named != unnamed:
        return wrong("an animal that is given no name must eat under the name of its species", want = repr(named), got = repr(unnamed), line = len(input))

def sounds_alike(input, output, expected):
    """aantele may repeat a mistake of hauku or mourua, which parts 2 and 3 grade."""
    if input[-1].method not in SOUNDS.values():
        return first_wrong(input, output, expected)
    own = trimmed(output[-1].printed)
    return first_wrong(input[:-1], output, expected, also = own if own.strip() else None)
