METHOD = "yleisetSanat"
IDLE = "this rule needs a method that picks words by their counts, and the first two answers do not show that"

# Length and the alphabet disagree, some words are as long as others, and some are part of others.
# "yö" and "sää" are shorter than their neighbours in characters, but not in bytes.
WORDS = [
    "on", "yksi", "ilo", "a", "kissa", "ja", "talo", "yö", "sää", "auto", "kala", "kalastaja", "talous", "ei",
    "ohjelma", "vesi", "aurinko", "koira", "tietokone", "opiskelija", "z", "puu", "lentokonesuihkuturbiinimoottori",
]

def length(word):
    return len(chars(word))

def tally(words):
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts

def ranked(counts):
    return sorted(counts, key = lambda word: (-counts[word], length(word)))

def settled(counts):
    """The counts of words that keep the handout's promises, and leave no doubt about the third place."""
    top, kept = [], {}
    for word in ranked(counts):
        if len(top) < 3:
            if length(word) in [length(other) for other in top]:
                continue
            top.append(word)
        elif (counts[word], length(word)) == (counts[top[2]], length(top[2])):
            continue
        kept[word] = counts[word]
    for word in WORDS:
        if len(kept) < 3 and length(word) not in [length(other) for other in kept]:
            kept[word] = 1
    return kept

def text(g, longest):
    vocabulary = g.list(0, 12, lambda: g.pick(WORDS))
    words = vocabulary + (g.list(0, longest, lambda: g.pick(vocabulary)) if vocabulary else [])
    if g.bool():
        words = words[::-1]
    counts = settled(tally(words))
    return [word for word in words if word in counts] + [word for word in counts if word not in words]

def lengthened(g):
    """A tie above 127, where two equal Integers are no longer one object."""
    words = list(settled({word: 1 for word in g.list(0, 4, lambda: g.pick(WORDS))}))
    tied = ranked(tally(words))[:g.int(2, 3)]
    given = g.value("List<String>", words)
    for word in tied:
        given.addAll(g.static("Collections").nCopies(127, word, ignore = True), ignore = True)
    return given

def one_call(g, cls):
    kind = g.int(0, 9)
    words = lengthened(g) if kind > 6 else text(g, g.pick([0, 4, 12, 60]))
    if kind == 6:
        # Equal literals are one object, which words that were read from somewhere are not.
        words = [g.new("String", word) for word in words]
    g.new(cls).yleisetSanat(words)

def led_by(leader, extra):
    """No ties decide a place. Whichever word leads, the list begins and ends alike."""
    frame = ["ilo", "on", "ja", "yksi"]
    return frame * 2 + [leader] * (extra + 3) + ["ilo"] * (extra + 1) + ["yksi"] * extra + frame

def two_calls(g, cls):
    """Every word of the used object's first call is commoner than any of its second."""
    extra = g.int(1, 2)
    later = led_by("on", extra)
    g.new(cls).yleisetSanat(later)
    g.new(cls).yleisetSanat(led_by("ja", extra))
    used = g.new(cls)
    used.yleisetSanat(["a"] * (extra + 9) + ["ei"] * (extra + 8) + ["puu"] * (extra + 7))
    used.yleisetSanat(later)

def input_after(g, cls):
    given = g.value("List<String>", text(g, 10))
    g.new(cls).yleisetSanat(given, ignore = True)
    g.show(given)

def answer(step, result):
    return ["an exception" if result.exception else repr(result.value)]

def counts_given(input):
    counts = tally([word if type(word) == "string" else word.args[0] for word in input[-1].args[0]])
    for step in input:
        if step.method == "nCopies":
            counts[step.args[1]] += step.args[0]
    return counts

def right_words(input, output, expected):
    got, want = output[-1].value, expected[-1].value
    if got == want:
        return None
    why = "the answer must have exactly three words, but it has %d" % len(got)
    if len(got) == 3:
        counts = counts_given(input)
        place = [i for i in range(3) if got[i] != want[i]][0]
        word, other = want[place], got[place]
        why = "%r must come %s, not %r" % (word, ["first", "second", "third"][place], other)
        if other in got[:place]:
            why += ", which is already in the answer"
        elif other not in counts:
            why += ", which is not among the words"
        elif counts[other] == counts[word]:
            why += ": both have a count of %d, and %r is shorter" % (counts[word], word)
        else:
            why += ": their counts are %d and %d" % (counts[word], counts[other])
    return wrong(why, want = repr(want), got = repr(got), line = len(input))

def does_work(input, output):
    """The answer is a selection, and changes when nothing but the counts does."""
    first, second = [result.value or [] for result in output if result.method == METHOD][:2]
    return first != second and len(first) <= len(tally(input[1].args[0]))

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
    return [lambda g: steps(g, "YleisimmatSanat1"), lambda g: steps(g, "YleisimmatSanat2")]

one_call_1, one_call_2 = for_both(one_call)
two_calls_1, two_calls_2 = for_both(two_calls)
input_after_1, input_after_2 = for_both(input_after)
