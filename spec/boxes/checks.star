NAMES = ["Saludo", "Pirkka", "Kopi Luwak", "Juhla", "Kulta", "Löfbergs", "Presidentti", "Brazil", "Arvid", "Mokka"]

# Pairs of names that differ, though one begins the other, or their lengths or hash codes agree.
UNLIKE = [("Saludo", "Pirkka"), ("Juhla", "Juhla Mokka"), ("Juhla Mokka", "Juhla"), ("Aa", "BB")]

# What a made-up item that stands for "empty" tends to be called.
DUMMIES = [
    "tyhja", "tyhjä", "Tyhja", "Tyhjä", "TYHJA", "TYHJÄ", "empty", "Empty", "null", "none", "dummy", "-", "a", "x", "0",
    "eka", "tavara", "Tavara", "nimi", "testi", "test", "temp", "oletus", "default", "ei", "ei mitään", "eimitaan",
    "placeholder", "asd",
]
BLANKS = ["", " "]

def usually(g):
    """For steps that nearly every case should have, but that can be shrunk away."""
    return g.int(0, 9) > 0

def item(g, name, weight):
    """Part 1 grades whether a weight of 0 is allowed, and a blank name need not be."""
    return g.new("Tavara", name, weight, borrowed = weight == 0 or name in BLANKS)

def twin(g, name, weight):
    """An item whose name is usually another String object, which == tells from the first."""
    return item(g, g.new("String", name) if usually(g) else name, weight)

def item_weight(g):
    """The refusal counts only beside an item that is accepted."""
    name = g.pick(NAMES)
    made = [g.new("Tavara", name, g.pick([1, 1, 2, 50, 1000000]))]
    if usually(g):
        made.append(g.new("Tavara", name, 0))
    if usually(g):
        made.append(g.new("Tavara", name))
    for one in made:
        if usually(g):
            one.getPaino()
    if usually(g):
        made[0].getNimi()
    g.new("Tavara", name, -1)
    g.list(0, 1, lambda: g.new("Tavara", name, -g.pick([2, 50, 2147483647])))

def item_equals(g):
    """Every case has an equal item and an unequal one, so no constant answer passes."""
    name, other_name = g.pick(UNLIKE)
    first = item(g, name, 1)
    others = [twin(g, name, g.int(1, 3)), item(g, other_name, g.int(1, 2))]
    for other in others + [other for other in [None, name, first] if usually(g)]:
        first.equals(g.value("Object", other))

def item_hash(g):
    name = g.pick(NAMES)
    first, second, other = item(g, name, 1), twin(g, name, g.int(2, 9)), item(g, "Tee", 1)
    for made in [first, second, other]:
        made.hashCode(ignore = True)
    for made in [item(g, name, 1), other]:
        first.equals(made, ignore = True, borrowed = True)

def values(output, method):
    return [r.value for r in output if r.method == method]

def hashing(input, output):
    """One code for all is lawful, but shows no work unless equals tells the names apart."""
    first, second, other = values(output, "hashCode")
    if first != second:
        return "differs"
    return "idle" if first == other and values(output, "equals") != [True, False] else "right"

def equal_hashes(input, output):
    found = hashing(input, output)
    if found == "differs":
        return wrong("two items of the same name have different hash codes")
    if found == "idle":
        return wrong("different names get the same hash code here, and equals does not go by the name either")

def offered(box, made):
    box.lisaa(made)
    return [made]

def fill(g, box, most, make):
    """Adds items singly or as a list, and returns them."""
    def add():
        if g.int(0, 5) < 5:
            return offered(box, make())
        made = g.list(0, 2, make)
        box.lisaa(made)
        return made

    return [made for batch in g.list(0, most, add) for made in batch]

def finish(g, box, asked):
    """Boxes are asked for the very objects that they were given, which even a wrong equals recognises."""
    for made in asked:
        box.onkoLaatikossa(made)
    box.onkoLaatikossa(item(g, "Tee", 1))
    if usually(g):
        g.instance(box, "Laatikko")

def weight_box(g):
    room = [g.int(1, g.pick([4, 12, 1000]))]
    box = g.new("MaksimipainollinenLaatikko", room[0])
    unused, asked = NAMES + ["Paulig", "Reilu"], []

    def offer(weight, name = None):
        if weight <= room[0]:
            room[0] -= weight
        made = item(g, name or unused.pop(0), weight)

        # Asking for a repeated name would depend on equals, so only its weight is observed.
        if not name:
            asked.append(made)
        return made

    def any_item():
        return offer(max(0, g.pick([1, room[0], room[0] + 1, room[0] // 2, room[0] // 3, room[0] - 1, 0])))

    if g.bool():
        g.list(2, 3, lambda: box.lisaa(offer(max(1, room[0] // g.int(3, 5)), "Kahvi")))
    fill(g, box, g.pick([1, 5]), any_item)
    g.list(0, 1, lambda: g.new("MaksimipainollinenLaatikko", 1).lisaa(item(g, "Tee", 1)))

    # An item that is just too heavy, and one that just fits, show exactly how much room is left.
    if usually(g):
        box.lisaa(offer(room[0] + 1))
    if room[0] > 0:
        box.lisaa(offer(room[0]))
    finish(g, box, asked)

def no_room(g):
    box, made = g.new("MaksimipainollinenLaatikko", 0), item(g, "Saludo", 1)
    box.lisaa(made)
    box.onkoLaatikossa(made)

def one_item_box(g):
    box, unused = g.new("YhdenTavaranLaatikko"), list(NAMES)
    kind = g.int(0, 3)
    if kind == 3:
        for name in DUMMIES + BLANKS:
            if usually(g):
                box.onkoLaatikossa(item(g, name, 1))
    if kind == 2:
        unused[0] = g.pick(DUMMIES)
    make = lambda: item(g, unused.pop(0), g.pick([1, 5, 1000000, 0]))
    added = fill(g, box, 1, make) + offered(box, make()) + fill(g, box, 2, make)
    g.list(0, 1, lambda: g.new("YhdenTavaranLaatikko").lisaa(item(g, "Tee", 1)))
    finish(g, box, added)

def losing_box(g):
    box, unused = g.new("HukkaavaLaatikko"), list(NAMES)
    make = lambda: item(g, unused.pop(0), g.pick([1, 5, 1000000, 0]))
    finish(g, box, offered(box, make()) + fill(g, box, 2, make))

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
            # Nothing tells whether lisaa or onkoLaatikossa is at fault.
            why = "%s should be in the box by now, but was not found" if want else "%s should not be in the box, but was found"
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
    box.onkoLaatikossa(added)
    box.onkoLaatikossa(item(g, "Tee", 6))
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
    """A box that works is excused where equals and hashCode mislead it: part 1 grades them."""
    asked = [i for i, step in enumerate(input) if step.method == "onkoLaatikossa"]
    if not output[asked[0]].value:
        return wrong("the box did not find the very item that it was given", line = asked[0] + 1)
    if output[asked[1]].value:
        return wrong("the box was given no item of that name, but found one", line = asked[1] + 1)
    if len(asked) < 3:
        return None
    want, got = expected[-1].value, output[-1].value
    first, second = values(output, "hashCode")
    misled = values(output, "equals") != [want] or want and first != second
    if got != want and not misled:
        why = "the box holds an equal item, but did not find it" if want else "the box was given no item of that name, but found one"
        return wrong(why, want = java(want), got = java(got), line = len(input))
