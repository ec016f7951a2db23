METHOD = "paivittaisetMaksimit"
GETTERS = ["getPaiva", "getSuurinArvo"]
TOLERANCE = 1e-9
IDLE = "this rule needs a method that picks one reading for each day, and the first answer does not show that"

# Besides the example's: leap years, years whose digits look like a month, and another century.
YEARS = [2015, 2016, 2018, 2010, 2011, 2012, 2001, 2000, 2024, 1999, 1906]

# Readings near the ends of the range, and those that Java prints with as many characters as a date, or with an E.
ODD_READINGS = [123.456789, 123.4567891, 12.34567, 0.002, 499.999, 0.0005, 100 / 3]

def days_in(year, month):
    if month == 2:
        return 29 if year % 4 == 0 else 28  # true of YEARS
    return 30 if month in [4, 6, 9, 11] else 31

def reading(g):
    """Never exactly 0 or 500, which "between" may leave out."""
    kind = g.int(0, 5)
    if kind < 3:
        return float(g.int(1, [12, 499, 499][kind]))
    return g.int(1, 499999) / 1000 if kind == 3 else g.pick(ODD_READINGS)

def one_day(g, year, month):
    """A date in the month, next to it or anywhere, and its readings."""
    step = g.pick([0, 0, 0, 0, 1, -1, None])
    month = g.int(1, 12) if step == None else min(max(month + step, 1), 12)
    last = days_in(year, month)
    number = g.pick([1, 2, 3, 10, 20, last, None, None, None]) or g.int(1, last)
    return 10000 * year + 100 * month + number, g.list(1, 5, lambda: reading(g))

def data(days):
    """Dates ascend, and none is repeated."""
    days = dict(days)
    return [float(value) for date in sorted(days) for value in [date] + days[date]]

def report(meter, values, month):
    meter.paivittaisetMaksimit(values, month, read = GETTERS)

def one_call(g, cls):
    year, month = g.pick(YEARS), g.int(1, 12)
    days = g.list(1, 10, lambda: one_day(g, year, month))
    if g.int(0, 29) == 29:
        days = [(10000 * year + 100 * month + n, [n]) for n in range(1, days_in(year, month) + 1)] + days
    report(g.new(cls), data(days), g.int(1, 12) if g.int(0, 5) == 5 else month)

def plain_data(g, first_day, lowest):
    """Three days of October 2015, and then one of November: no other mistake need show here."""
    lowest += g.int(0, 50)
    days = [(20151000 + first_day + i, [lowest + 10 * i + 5, lowest + 10 * i]) for i in range(3)]
    return data(days + [(20151101, [lowest + 30, lowest + 30])])

def two_calls(g, cls):
    later, earlier = plain_data(g, 11, 1), plain_data(g, 1, 200)
    report(g.new(cls), later, 10)
    used = g.new(cls)
    report(used, earlier, 10)
    report(used, later, 10)

def input_after(g, cls):
    given = g.value("List<Double>", plain_data(g, 1, 1))
    g.new(cls).paivittaisetMaksimit(given, 10, ignore = True)
    g.show(given)

def range_ends(g, cls):
    """Two days of zeros, so that losing them does not look like losing the first day."""
    report(g.new(cls), data([(20151003, [0, 0]), (20151004, [0, 0]), (20151005, [500, 500])]), 10)

def no_data(g, cls):
    report(g.new(cls), [], 10)

def is_report(value):
    return type(value) == "dict" and all([type(value.get(getter)) in ["int", "float"] for getter in GETTERS])

def by_day(step, reports):
    """Sorted pairs of a day and its value. The data's own dates may stand for the days, if they do so throughout."""
    dated = all([r["getPaiva"] > 500 and r["getPaiva"] in step.args[0] for r in reports])
    return sorted([(r["getPaiva"] % 100 if dated else r["getPaiva"], r["getSuurinArvo"]) for r in reports])

def lines(pairs):
    return [format("day %.12g: %.12g", *pair) for pair in pairs] or ["no reports"]

def answer(step, result):
    if type(result.value) != "list" or not all([is_report(r) for r in result.value]):
        return ["an exception" if result.exception else repr(result.value)]
    return lines(by_day(step, result.value))

def maxima(input, output):
    return answer(input[-1], output[-1])

def found_maxima(input, output):
    """A day that keeps the value that its search began with, such as 0 or -1, counts as one without a report."""
    step, reports = input[-1], output[-1].value
    if type(reports) != "list" or not all([is_report(r) for r in reports]):
        return maxima(input, output)
    return lines([(day, value) for day, value in by_day(step, reports) if value > TOLERANCE or value in step.args[0]])

def dates_of(values, wanted):
    """The dates on which this was read."""
    dates, date = [], None
    for value in values:
        if value > 500:
            date = int(value)
        elif abs(value - wanted) <= TOLERANCE:
            dates.append(date)
    return dates

def stray(step, day, value):
    """What is wrong with a report whose day is none of the month's."""
    values, month = step.args
    dates = dates_of(values, value)
    if dates and month not in [date // 100 % 100 for date in dates]:
        return format("there is a report for another month: %.12g was read on %d, which is not in month %d", value, dates[0], month)
    if day > 500 and day in values:
        return format("one report has the whole date %d, and another does not; give the day of the month in every report", int(day))
    if day < 1 or day > 31:
        return format("a report's day is %.12g, which is neither a day of a month nor a date in the data", day)
    return format("there is a report for day %g, which has no data in month %d", day, month)

def objection(step, reports, want):
    if not all([is_report(r) for r in reports]):
        return "every item must be a report with a day and a value"
    month, got, largest = step.args[1], by_day(step, reports), dict(want)
    days = [day for day, _ in got]
    for r in reports:
        if r["getPaiva"] > 500 and r["getPaiva"] in step.args[0] and r["getPaiva"] // 100 % 100 != month:
            return format("there is a report for another month: %d is not in month %d", int(r["getPaiva"]), month)
    for day, value in got:
        if day not in largest:
            return stray(step, day, value)
        if day in days[days.index(day) + 1:]:
            return format("day %g has more than one report", day)
        if abs(value - largest[day]) > TOLERANCE:
            return format("the largest reading of day %g is %.12g, not %.12g", day, largest[day], value)
    for day in largest:
        if day not in days:
            return format("day %d has data in month %d, but no report", day, month)
    return None

def right_maxima(input, output, expected):
    why = objection(input[-1], output[-1].value, by_day(input[-1], expected[-1].value))
    if why:
        return wrong(why, want = "; ".join(maxima(input, expected)), got = "; ".join(maxima(input, output)), line = len(input))

def does_work(input, output):
    """For two days or more, one of the day's two readings has been picked."""
    values = input[1].args[0]
    reported = [r["getSuurinArvo"] for r in output[1].value or [] if is_report(r)]
    picked = [i for i in range(0, len(values), 3) if (values[i + 1] in reported) != (values[i + 2] in reported)]
    return len(picked) > 1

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
    return [lambda g: steps(g, "MittausRaportoija1"), lambda g: steps(g, "MittausRaportoija2")]

one_call_1, one_call_2 = for_both(one_call)
two_calls_1, two_calls_2 = for_both(two_calls)
input_after_1, input_after_2 = for_both(input_after)
no_data_1, no_data_2 = for_both(no_data)
range_ends_1, range_ends_2 = for_both(range_ends)
