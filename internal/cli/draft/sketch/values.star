# The helpers of the generators in checks.star. They ask g for every choice, so failures shrink.

LETTERS = "abcdefghijklmnopqrstuvwxyz"

def numbers(g):
    """Returns the function between. In some cases all its numbers are close to 0, so that ties are common."""
    reach = g.pick([2, 5, 20, None, None])

    def between(lo, hi, decimals = 0, step = 1, near = [], unlike = None):
        """A number from lo to hi. It is often at or beside one of near. It is none of unlike, and is added to that."""
        unit = int(math.pow(10, decimals))
        lo, hi = (lo, hi) if unit == 1 else (int(math.round(lo * unit)), int(math.round(hi * unit)))
        last = max(hi - lo, 0) // step
        zero = min(max(-lo // step, 0), last)
        stride = unit if reach and last >= 2 * unit else 1

        # Ways 0 and 1 can give any value, so shrinking may leave a way and then lower the value.
        way = g.int(0, 15)
        aim = (int(math.round(g.pick(near) * unit)) - lo) // step + g.pick([0, 0, 1, -1]) if near else -1
        if way == 15 or way > 10 and 0 <= aim and aim <= last:
            at = last if way == 15 else aim
            g.int(abs(at - zero), abs(at - zero))
        else:
            sign, room = (-1, zero) if zero == last or zero > 0 and way % 2 else (1, last - zero)
            distance = g.int(0, min(room, reach * stride) if reach and way > 1 else room)
            at = zero + sign * (distance - distance % stride if way > 1 else distance)
        for skip in range(min(last + 1, 1000)):
            value = lo + (at + skip) % (last + 1) * step
            value = value / unit if decimals else value
            if value not in (unlike or []):
                break
        return added(value, unlike)

    return between

def words(g):
    """Returns the function word. In some cases all its words are short or have few letters, so that they repeat."""
    few, short = g.pick([(2, 1), (2, 3), (3, None), (None, 2), (None, None), (None, None)])
    odds = g.pick([2, 2, 0])  # against taking a word from like

    def word(lo, hi, letters, like = [], cases = [], unlike = None):
        """A word of lo to hi letters, or one of like. Cases are methods such as "upper", of which one is applied."""
        letters = chars(letters)
        made = "".join(g.list(lo, min(hi, lo + short) if short else hi, lambda: g.pick(letters[:few])))
        like = [other for other in like if lo <= len(chars(other)) and len(chars(other)) <= hi]
        if like:
            known = g.pick(like[:few])
            made = known if g.int(0, odds) == odds // 2 else made
        case = g.pick(cases) if cases else None
        for _ in range(1000):
            value = getattr(made, case)() if case else made
            if value not in (unlike or []):
                break
            made = successor(made, letters, hi)
        return added(value, unlike)

    return word

def phrases(g):
    """Returns the function phrase."""
    word = words(g)

    def phrase(lo, hi, letters, like = [], cases = [], gaps = [], unlike = None):
        """A text of lo to hi words. Between them is a space, or now and then one of gaps."""
        longest = max([5] + [len(chars(other)) for other in like])
        parts = g.list(lo, hi, lambda: g.pick([" "] * 3 + gaps) + word(1, longest, letters, like, cases))
        value = "".join(parts).lstrip()
        while value in (unlike or []):
            value += chars(letters)[0]
        return added(value, unlike)

    return phrase

def related(text):
    """Words that chance would seldom give beside a text: itself, its pieces, and its letters in other orders."""
    whole = text.split()[-1] if text.strip() else ""
    c = chars(whole)
    return ["".join(other) for other in [c[:2], c, c[1:], c[::-1], c[1:] + c[:1], sorted(c), c[1:-1], c[-2:]]]

def successor(word, letters, longest):
    """The next word, counting with letters for digits."""
    digits = chars(word)
    for i in reversed(range(len(digits))):
        at = letters.index(digits[i]) + 1 if digits[i] in letters else 0
        digits[i] = letters[at % len(letters)]
        if at < len(letters):
            return "".join(digits)
    return "".join((digits + letters[:1])[:longest])

def added(value, taken):
    if taken != None:
        taken.append(value)
    return value

def unended(lines):
    """The lines as one text, without a newline after the last."""
    return "\n".join([" ".join([str(x) for x in line]) if type(line) == "list" else str(line) for line in lines])

def nested(g, lo, hi, depth = 3):
    """A list of numbers from lo to hi, and of further such lists."""
    return g.list(0, 3, lambda: nested(g, lo, hi, depth - 1) if depth and g.bool() else g.int(lo, hi))

def placed(g, rows, marks):
    """The rows of a grid, with each of the marks in one cell."""
    cells = [chars(row) for row in rows]
    free = [(y, x) for y in range(len(cells)) for x in range(len(cells[y]))]
    for mark in chars(marks)[:len(free)]:
        y, x = free.pop(g.int(0, len(free) - 1))
        cells[y][x] = mark
    return ["".join(row) for row in cells]

def symmetric(rows):
    return [[rows[min(y, x) % len(rows)][max(y, x) % len(rows[0])] for x in range(len(rows[y]))] for y in range(len(rows))]

def hollow(rows):
    """The matrix with 0 on its diagonal."""
    return [[0 if x == y else rows[y][x] for x in range(len(rows[y]))] for y in range(len(rows))]

def rising(rows, columns):
    """The rows with some columns put in order together, and the others left as they are."""
    keys = sorted([[row[c] for c in columns] for row in rows])
    return [
        [key[columns.index(c)] if c in columns else row[c] for c in range(len(row))]
        for row, key in zip(rows, keys)
    ]

def days_in(month, year):
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]

def exercise(g, tested, changes, looks):
    """Calls the method of that name among others that change the object, and then looks at what has become of it."""
    def step(name):
        if name == tested:
            changes[name]()
        else:
            changes[name](ignore = True, borrowed = True)  # Another rule judges that one.

    if changes:
        g.list(0, 8, lambda: step(g.pick(list(changes))))
    if tested in looks:
        looks[tested]()
        return
    step(tested)
    for look in looks.values():
        look(borrowed = True)
