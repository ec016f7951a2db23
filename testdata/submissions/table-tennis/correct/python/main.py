"""Table tennis ratings, with two dictionaries: before and after."""
import sys

# Smallest difference of the band: (favourite wins, underdog wins).
POINTS = {
    0: (8, 8), 13: (7, 10), 38: (6, 13), 63: (5, 16), 88: (4, 20), 113: (3, 25),
    138: (2, 30), 163: (2, 35), 188: (1, 40), 213: (1, 45), 238: (0, 50),
}


def stake(winner, loser):
    start = max(low for low in POINTS if low <= abs(winner - loser))
    return POINTS[start][winner < loser]


def listing(title, ratings):
    yield f"{title} List"
    yield "The Table Tennis Players with their ratings are:"
    yield from (f"{name}: {rating}" for name, rating in ratings.items())


def report(rows):
    count = int(rows[0][0])
    before = {name: int(rating) for rating, name in rows[1:count + 1]}
    after = dict(before)
    yield from listing("Current", before)
    yield "Processing Player's Matches for a Tournament"
    for number, (name, *results) in enumerate(rows[count + 1:rows.index(["FINISHED!"])], 1):
        if name not in before:
            yield f"Player Number {number} --- {name} is not in list! No results processed."
            continue
        yield f"Player Number {number} --- {name}"
        for result in map(int, results[:-1]):
            if result > 0:
                change, way, verb = stake(before[name], result), "upward", "beaten"
            else:
                change, way, verb = -stake(-result, before[name]), "downward", "lost to"
            after[name] += change
            if change:
                yield (f"Adjusting ratings {way} by {abs(change)} for {name}; "
                       f"he/she has {verb} a player of rating {abs(result)}.")
            else:
                yield f"No adjustment necessary for {name} as ratings differential is too large."
    yield from listing("Updated", after)
    yield "Normal Termination of Program 1"


print("\n".join(report([line.split() for line in sys.stdin if line.strip()])))
