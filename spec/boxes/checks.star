NAMES = ["Saludo", "Pirkka", "Kopi Luwak", "Juhla", "Kulta", "Löfbergs", "Presidentti", "Brazil", "Arvid", "Mokka"]

# Pairs of names that differ, though one begins the other, or their lengths or hash codes agree.
UNLIKE = [("Saludo", "Pirkka"), ("Juhla", "Juhla Mokka"), ("Juhla Mokka", "Juhla"), ("Aa", "BB")]

# What a made-up item that stands for "empty" tends to be called.
DUMMIES = [
    "", " ", "tyhja", "tyhjä", "Tyhja", "Tyhjä", "TYHJA", "TYHJÄ", "empty", "Empty", "null", "none", "dummy", "-", "a", "x", "0", "eka",
    "tavara", "Tavara", "nimi", "testi", "test", "temp", "oletus", "default", "ei", "ei mitään", "eimitaan", "placeholder", "asd",
]

def item(g, name, weight):
    """Part 1 grades whether a weight of 0 is allowed."""
    return g.new("Tavara", name, weight, borrowed = weight == 0)

def twin(g, name, weight):
    """An item whose name is another String object, which == tells from the first."""
    return item(g, g.new("String", name) if g.bool() else name, weight)

def item_weight(g):
    kind, name = g.int(0, 3), g.pick(NAMES)
    if kind == 0:
        g.new("Tavara", name, -g.pick([1, 1, 2, 50, 2147483647]))
        return
    made = g.new("Tavara", name) if kind == 3 else g.new("Tavara", name, 0 if kind == 1 else g.pick([1, 2, 50, 1000000]))
    g.pick([made.getPaino, made.getNimi])()

def item_equals(g):
    name, other_name = g.pick(UNLIKE)
    first, kind = item(g, name, g.int(1, 3)), g.int(0, 6)
    if kind <= 1:
        other = twin(g, name, g.int(1, 3))
    elif kind <= 3:
        other = item(g, other_name, g.int(1, 3))
    else:
        other = [None, name, first][kind - 4]
    first.equals(g.value("Object", other))

def item_hash(g):
    name = g.pick(NAMES)
    for made in [item(g, name, g.int(1, 9)), twin(g, name, g.int(1, 9))]:
        made.hashCode(ignore = True)

def values(output, method):
    return [r.value for r in output if r.method == method]

def distinct_hashes(input, output):
    return len({str(code): True for code in values(output, "hashCode")})

def equal_hashes(input, output):
    if distinct_hashes(input, output) > 1:
        return wrong("two items of the same name have different hash codes", line = len(input))

def fill(g, box, most, make):
    """Adds items singly or as a list, and returns them."""

    def add():
        if g.int(0, 5) < 5:
            made = [make()]
            box.lisaa(made[0])
        else:
            made = g.list(0, 2, make)
            box.lisaa(made)
        return made

    return [made for batch in g.list(0, most, add) for made in batch]

def finish(g, box, asked):
    """Boxes are asked for the very objects that they were given, which even a wrong equals recognises."""
    for made in asked:
        box.onkoLaatikossa(made)
    g.list(0 if asked else 1, 1, lambda: box.onkoLaatikossa(item(g, "Tee", 1)))
    g.list(0, 1, lambda: g.instance(box, "Laatikko"))

def weight_box(g):
    room = [g.int(0, g.pick([4, 12, 1000]))]
    box = g.new("MaksimipainollinenLaatikko", room[0])
    unused, named_once, asked = list(NAMES), [], []
    repeats = g.bool()

    def make():
        weight = max(0, g.pick([1, room[0], room[0] + 1, room[0] // 2, room[0] // 3, room[0] - 1, 0]))
        if weight <= room[0]:
            room[0] -= weight

        # Asking for a repeated name would depend on equals, so only its weight is observed.
        if repeats and g.bool():
            return item(g, "Kahvi", weight)
        named_once.append(item(g, unused.pop(0), weight))
        return named_once[-1]

    fill(g, box, 5, make)
    g.list(0, 1, lambda: g.new("MaksimipainollinenLaatikko", 1).lisaa(item(g, "Tee", 1)))
    if named_once:
        asked = g.list(1, 4, lambda: g.pick(named_once[::-1]))
    finish(g, box, asked)

def one_item_box(g):
    box, unused = g.new("YhdenTavaranLaatikko"), list(NAMES)
    kind = g.int(0, 3)
    if kind == 3:
        g.list(1, 12, lambda: box.onkoLaatikossa(item(g, g.pick(DUMMIES), 1)))
        return
    if kind == 2:
        unused[0] = g.pick(DUMMIES[2:])
    added = fill(g, box, 4, lambda: item(g, unused.pop(0), g.pick([1, 5, 1000000, 0])))
    g.list(0, 1, lambda: g.new("YhdenTavaranLaatikko").lisaa(item(g, "Tee", 1)))
    finish(g, box, g.list(1, 3, lambda: g.pick(added)) if added else [])

def losing_box(g):
    box, unused = g.new("HukkaavaLaatikko"), list(NAMES)
    finish(g, box, fill(g, box, 3, lambda: item(g, unused.pop(0), g.pick([1, 5, 1000000, 0]))))

def refusals(input):
    """The steps that add one item to the first box, which has no room for it."""
    box, refused = input[0], []
    by_weight = box.type == "MaksimipainollinenLaatikko"
    room = box.args[0] if by_weight else 1
    for i, step in enumerate(input):
        if step.method != "lisaa" or step.receiver.java != box.java:
            continue
        single = type(step.args[0]) != "list"
        for made in step.args if single else step.args[0]:
            need = made.args[1] if by_weight else 1
            if need <= room:
                room -= need
            elif single:
                refused.append(i)
    return refused

def answers(input, output):
    refused = refusals(input)
    return [repr([r.value, r.exception != None, i in refused and r.printed.strip() != ""]) for i, r in enumerate(output)]

def java(value):
    return str(value).lower()

def holds(input, output, expected):
    for i, step in enumerate(input):
        want, got = expected[i].value, output[i].value
        if step.method == "onkoLaatikossa" and want != got:
            why = "%s is in the box, but was not found" if want else "%s is not in the box, but was found"
            return wrong(why % repr(step.args[0].args[0]), want = java(want), got = java(got), line = i + 1)
        if "instanceof" in step.java and not got:
            return wrong(input[0].type + " must extend Laatikko", line = i + 1)
    for i in refusals(input):
        if output[i].printed.strip():
            return wrong("lisaa must refuse an item without printing", got = output[i].printed.strip(), line = i + 1)

def lookup(g, box):
    name, other_name = g.pick(UNLIKE)
    added = item(g, name, g.int(1, 5))
    box.lisaa(added)
    asked = twin(g, other_name if g.int(0, 2) == 2 else name, g.int(1, 9))
    asked.equals(g.value("Object", added), ignore = True, borrowed = True)
    added.hashCode(ignore = True, borrowed = True)
    asked.hashCode(ignore = True, borrowed = True)
    box.onkoLaatikossa(asked)

def weight_box_lookup(g):
    lookup(g, g.new("MaksimipainollinenLaatikko", 10))

def one_item_box_lookup(g):
    lookup(g, g.new("YhdenTavaranLaatikko"))

def finds_equal(input, output, expected):
    """A box may rely on equals and hashCode, so it is excused where they mislead it: part 1 grades them."""
    if input[-1].method != "onkoLaatikossa":
        return None
    want, got = expected[-1].value, output[-1].value
    first, second = values(output, "hashCode")
    misled = values(output, "equals") != [want] or want and first != second
    if got != want and not misled:
        why = "the box holds an equal item, but did not find it" if want else "the box holds no item of that name, but found one"
        return wrong(why, want = java(want), got = java(got), line = len(input))
