load("dialogue.star", "ASK_AGE", "ASK_TITLE", "clean", "entered", "listed", "mentions", "numbers", "order", "other_lines", "report")

# Any two first differ at ASCII letters of the same case, and none has a w, so every alphabet agrees on them.
# No title may occur in the program's own words, where it would be taken for a book.
PLAIN = [
    "Aapinen", "Bambi", "Muumi", "Muumo", "Miina ja Manu", "Miina ja Olli", "Lunta tupaan", "Litmanen 10",
    "Zorro", "Aarresaari", "Pikku prinssi", "Pikku karhu", "Heinähattu", "Oz",
]
ODD = [
    "Äidin päivä", "1984", "Hei, me lennetään!", "100% totta", "Tatu & Patu (osa 2)", "pupu tupuna", "Dyyni: 1. osa",
    "Yö ja usva",
]
HARD = ["Bambi", "aapinen", "Zorro", "muumi", "Muumipeikko", "Åke", "Äiti", "Örkki", "ääliö", "Häät", "Hopea", "Håkan", "Bambin talvi"]

def keyboard(books):
    return [line for book in books for line in book] + [""]

def some_age(g):
    """One digit or two, since "10" sorts before "9" as a text."""
    return g.int(0, g.pick([18, 18, 99]))

def shelf(g, titles, least, most, age):
    """Books whose titles all differ."""
    unused = list(titles)
    return g.list(least, most, lambda: (unused.pop(g.int(0, len(unused) - 1)), age()))

def few_books(g):
    """Two at least, so that one lost book leaves a line to be read. None is in a sample, which could be printed by rote."""
    titles = [title for title in PLAIN if title not in ("Lunta tupaan", "Litmanen 10")]
    return keyboard(shelf(g, titles, 2, 4, lambda: some_age(g)))

def any_books(g):
    """A title may come again with another age, and an age with another title."""
    titles, books = (PLAIN + ODD)[:g.pick([22, 2])], []

    def add():
        title, age = g.pick(titles), g.int(0, g.pick([2, 18]))
        books.append((title, [a for a in range(age, age + 41) if (title, a) not in books][0]))

    g.list(1, g.pick([4, 4, 8, 40]), add)
    return keyboard(books)

def no_books(g):
    return keyboard([])

def many_ages(g):
    return keyboard(shelf(g, PLAIN, 2, 8, lambda: some_age(g)))

def tied_ages(g):
    titles = g.pick([PLAIN, [title for title in PLAIN if title[0] in "MP"]])
    return keyboard(shelf(g, titles, 2, min(8, len(titles)), lambda: g.pick([0, 0, 7, 12])))

def hard_titles(g):
    return keyboard(shelf(g, HARD, 2, 5, lambda: 0))

def a_with_marks(g):
    return keyboard(shelf(g, ["Åke", "Äiti"], 2, 2, lambda: 0))

def same_book_twice(g):
    return keyboard([(g.pick(PLAIN), g.int(0, 9))] * 2)

# Part 1

def prompts(input, output):
    return re.findall(ASK_TITLE + "|" + ASK_AGE, clean(output))

def asks(input, output):
    rest = clean(output)
    wanted = [ASK_TITLE, ASK_AGE] * len(entered(input)) + [ASK_TITLE]
    found = prompts(input, output)
    for i, want in enumerate(wanted):
        if found[i:i + 1] != [want]:
            got = "".join(chars(rest.strip().split("\n")[0])[:len(chars(want))])
            return wrong("the prompt for line %d of the input is missing or worded differently" % (i + 1), want = want, got = got)
        rest = rest.partition(want)[2]
    if len(found) > len(wanted):
        return wrong("the empty title ends the input, but the program asks for more", got = found[len(wanted)])

def counted(input, output):
    """The numbers that belong to no book."""
    books = entered(input)
    leading = [before for _, _, before, _ in mentions(books, output)[:1]]
    return numbers(" ".join(other_lines(books, output) + leading))

def counts(input, output):
    """The count may also agree with a listing that has lost a book, which has its own rule."""
    books, found = entered(input), counted(input, output)
    if len(books) not in found and (len(listed(books, output)) or None) not in found:
        return wrong("the number of books is wrong or missing", want = len(books), got = found[-1] if found else "no number")

def described(books):
    return ["%s (%s)" % (title, "no age" if age == None else age) for title, age in books]

def contents(input, output):
    return sorted(described(listed(entered(input), output)))

def lists_all(input, output):
    want, got = sorted(described(entered(input))), contents(input, output)
    if want != got:
        return wrong("these are not the books and ages that were entered (their order is free here)", want = "; ".join(want), got = "; ".join(got) or "no books")

def phrases(input, output):
    """The report with the titles and numbers masked. Whatever precedes the count on its line is a prompt."""
    books = entered(input)
    shapes = {line: before + "TITLE" + after for line, _, before, after in mentions(books, output)}
    return [re.sub(r"[0-9]+", "N", re.sub(r"^.*Yhteensä", "Yhteensä", shapes.get(line, line))) for line in report(output)]

def worded(input, output):
    books, lines = entered(input), report(output)
    shown = mentions(books, output)
    head = lines[:lines.index(shown[0][0])] if shown else lines
    totals = [i for i, line in enumerate(head) if re.search(r"Yhteensä ([0-9]+ kirjaa|1 kirja)\.$", line)]
    if not totals:
        near = [line for line in head if numbers(line)][-1:] or lines[:1] or [""]
        return wrong("the count must come before the books, on a line worded like this", want = "Yhteensä %d kirjaa." % len(books), got = near[0])
    below = head[totals[-1] + 1:]
    if "Kirjat:" not in below:
        return wrong("this heading must stand between the count and the books", want = "Kirjat:", got = (below + lines[len(head):] + [""])[0])
    if not shown:
        return wrong("no book is listed", want = "%s (%s vuotiaille ja vanhemmille)" % books[0])
    ages = {title.lower(): age for title, age in books}
    for line, title, before, after in shown:
        if before or not re.search(r"^ \([0-9]+ vuotiaille ja vanhemmille\)$", after):
            return wrong("the line of a book is worded differently", want = "%s (%s vuotiaille ja vanhemmille)" % (title, ages.get(title.lower(), 0)), got = line)

# Parts 2 and 3 go by the titles alone, so a misprinted line or age, or one lost book, costs them nothing.

def ages(input, output):
    return [age for _, age in order(entered(input), output)]

def titles(input, output):
    return [title for title, _ in order(entered(input), output)]

def misordered(why, want, got):
    return wrong(why, want = "; ".join(described(want)), got = "; ".join(described(got)) or "no books")

def by_age(input, output):
    books = entered(input)
    shown = order(books, output)
    found = [age for _, age in shown]
    want = sorted(books, key = lambda book: book[1])
    if found != sorted(found):
        return misordered("the ages must not fall from one book to the next", want, shown)
    if not shown or len({age: True for _, age in books if age not in found}) > 1:
        return misordered("books are missing, so their order cannot be told", want, shown)

def by_title(input, output):
    """The ages may come in any order, since part 2 grades that."""
    books = entered(input)
    shown = order(books, output)
    found = [age for _, age in shown]
    want = sorted(books, key = lambda book: (book[1], book[0]))
    if len(shown) < len(books) - 1:
        return misordered("books are missing, so their order cannot be told", want, shown)
    grouped = sorted(shown, key = lambda book: found.index(book[1]))
    if grouped != sorted(shown, key = lambda book: (found.index(book[1]), book[0])):
        return misordered("books of the same age must be in alphabetical order", want, shown)

    # Sorting the lines of the input would otherwise pass.
    if shown != grouped and not all([book in listed(books, output) for book in shown]):
        return misordered("the books are neither grouped by age nor listed with their ages", want, shown)

# Notes

REMEDY = '. In Java, java.text.Collator.getInstance(Locale.forLanguageTag("fi")).compare(a, b) gives the Finnish order'

def finnish(title):
    return title.lower().replace("å", "{").replace("ä", "|").replace("ö", "}")

def some_alphabet(input, output):
    shown = titles(input, output)
    if not any([shown == sorted(shown, key = key) for key in (str, lambda title: title.lower(), finnish)]):
        return note("this order is neither plain, case-blind nor Finnish" + REMEDY, want = "; ".join(sorted(shown, key = finnish)), got = "; ".join(shown))

def ring_first(input, output):
    if titles(input, output) == ["Äiti", "Åke"]:
        return note("å is listed after ä" + REMEDY, want = "Åke; Äiti", got = "Äiti; Åke")

def keeps_both(input, output):
    if len(contents(input, output)) == 1:
        return note("a book that was entered twice is listed once")

def extras(input, output):
    """Lines that resemble one of the handout's are left to the rules on prompts and wording."""
    text = clean(output).replace(ASK_TITLE, "\n").replace(ASK_AGE, "\n")
    return [line.strip() for line in other_lines(entered(input), text) if not re.search(r"(?i)kirja|kohdei|yhteens", line)]

def no_extras(input, output):
    for line in extras(input, output):
        return note("the handout's examples do not have this line", got = line)
