"""Reads the books from an input, and finds them in an output however that is worded."""

ASK_TITLE = "Syötä kirjan nimi, tyhjä lopettaa:"
ASK_AGE = "Syötä kirjan pienin kohdeikä:"

def entered(input):
    """The books, as pairs of a title and an age."""
    lines, books = input.split("\n"), []
    for i in range(0, len(lines) - 1, 2):
        if not lines[i]:
            break
        books.append((lines[i], number(lines[i + 1])))
    return books

def clean(output):
    """Undoes what cannot be seen: no-break spaces, and dots that are stored apart from their letters."""
    return output.replace("\u00a0", " ").replace("a\u0308", "ä").replace("o\u0308", "ö")

def report(output):
    """The lines after the last prompt, without blank ones. Misworded prompts stay at the start."""
    return [line.rstrip() for line in clean(output).split(ASK_TITLE)[-1].lstrip().split("\n") if line.strip()]

def title_pattern(books):
    titles = sorted([title for title, _ in books], key = lambda title: -len(title))
    return "(?i)" + "|".join([re.sub(r"[\\.+*?()|\[\]{}^$]", r"\$0", title) for title in titles])

def numbers(text):
    return [number(digits) for digits in re.findall(r"[0-9]+", text)]

def mentions(books, output):
    """Each title in the report, as its line, the title as printed, and the text before and after it."""
    found = []
    pattern = title_pattern(books)
    for line in report(output) if books else []:
        titles = re.findall(pattern, line)
        around = re.sub(pattern, "\n", line).split("\n")
        found += [(line, title, around[i], around[i + 1]) for i, title in enumerate(titles)]
    return found

def listed(books, output):
    """The books in the report, each with the number beside it, or None."""
    return [(title, (numbers(after)[:1] or numbers(before)[-1:] or [None])[0]) for _, title, before, after in mentions(books, output)]

def order(books, output):
    """The entered books in the order of their last mention. Their titles must differ."""
    by_title, last = {book[0].lower(): book for book in books}, {}
    for _, title, _, _ in mentions(books, output):
        book = by_title.get(title.lower())
        if book:
            last.pop(book, None)
            last[book] = True
    return list(last)

def other_lines(books, output):
    """The lines of the report that name no book."""
    with_books = [line for line, _, _, _ in mentions(books, output)]
    return [line for line in report(output) if line not in with_books]
