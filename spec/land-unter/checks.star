# The rules on single methods. Whole games are generated and judged in Go.
#
# Each rule calls as little else as it can. Where it must, its judge starts from what the
# other methods really gave, so that their mistakes are not paid for again.

HAND_SIZE = 12
MARKS = ["(.)", "(u)", "(o)"]

def halves(value):
    if 25 <= value and value <= 36:
        return 2
    return 1 if 13 <= value and value <= 48 else 0

def different_values(g, least, most):
    left = list(range(1, 61))
    return g.list(least, most, lambda: left.pop(g.int(0, len(left) - 1)))

def human(g):
    return g.new("Player", "Ann")

def anybody(g):
    return g.new("Player") if g.bool() else human(g)

def give(g, player, values):
    cards = [g.new("Weather", value) for value in values]
    for card in cards:
        player.addCard(card)
    return cards

def results(output, method):
    return [step.value for step in output if step.method == method]

def dealt(input):
    return [step.args[0].args[0] for step in input if step.method == "addCard"]

def answers(input, output):
    """Shows what the judges look at, which hints need, though the steps are ignored."""
    return [
        sorted(step.printed.split()) if step.method == "printHand" else str(step.value)
        for step in output
        if step.method.startswith(("get", "is", "print"))
    ]

# Weather

def some_or_all_values(g):
    # A case with all 60 cannot miss a wrong card, and one with a single card shows it.
    start = g.int(0, 59)
    return [(start + i) % 60 + 1 for i in range(min(60, g.int(1, 600)))]

def card_value(g):
    for value in some_or_all_values(g):
        g.new("Weather", value).getValue()

def card_worth(g):
    for value in some_or_all_values(g):
        g.new("Weather", value).getLifePreserver()

# Player

def names(g):
    players = g.list(0, 4, lambda: g.new("Player") if g.bool() else g.new("Player", g.pick(["Ann", "Anya Forger"])))
    for player in players + [g.new("Player"), human(g), g.new("Player")]:
        player.getName()

def is_human(g):
    for player in g.list(0, 3, lambda: anybody(g)) + [human(g), g.new("Player")]:
        player.isHuman()

def tide_level(g):
    player = anybody(g)
    player.setTideLevel(g.int(2, 12))

    def change():
        player.setTideLevel(g.int(0, 12))
        player.getTideLevel()

    g.list(1, 6, change)

def set_score(g):
    player = anybody(g)
    player.setScore(g.int(1, 30))

    def change():
        player.setScore(-g.int(1, 5) if g.bool() else g.int(0, 30))
        player.getScore()

    g.list(1, 6, change)

def hand_size(g, least):
    return min(HAND_SIZE, g.int(least, 2 * HAND_SIZE))  # a full hand is the commonest

def hand_values(g, least):
    size = hand_size(g, least)
    return different_values(g, size, size)

def add_card(g):
    player = anybody(g)
    player.getCardCount()
    for value in hand_values(g, 1):
        give(g, player, [value])
        player.getCardCount()

def play_card(g):
    player = human(g)
    cards = give(g, player, hand_values(g, 1))
    for _ in range(min(len(cards), g.int(1, 2 * HAND_SIZE))):
        position = len(cards) - 1 if g.int(0, 3) == 3 else g.int(0, len(cards) - 1)
        g.same(player.playCard(position, read = ["getValue"]), cards.pop(position))
        player.getCardCount()

# A fair choice among 3 cards misses one in so many tries less than once in 10^10 cases.
TRIES = 60

def random_card(g):
    player = g.new("Player")
    if g.int(0, 9) == 0:
        empty_hand(g, player, hand_values(g, 1))
        return
    empty_hand(g, player, different_values(g, HAND_SIZE, HAND_SIZE))
    cards = [g.new("Weather", value) for value in [10, 20, 30]]
    for _ in range(TRIES):
        player = g.new("Player")
        for card in cards:
            player.addCard(card)
        player.playRandomCard(read = ["getValue"], ignore = True)

def empty_hand(g, player, values):
    for _ in give(g, player, values):
        player.playRandomCard(read = ["getValue"], ignore = True)
        player.getCardCount(ignore = True)

def judge_random_card(input, output):
    hand, first_choices = [], []
    for step, got in zip(input, output):
        if step.method == "new" and step.type == "Player":
            hand = []
        elif step.method == "addCard":
            hand.append(step.args[0].args[0])
        elif step.method == "playRandomCard":
            value = got.value.get("getValue") if type(got.value) == "dict" else None
            if value not in hand:
                return wrong("playRandomCard must return a card that is still in the hand",
                             want = "one of %s" % hand, got = "null" if value == None else str(value))
            first_choices.append(value)
            hand.remove(value)
        elif step.method == "getCardCount" and got.value != len(hand):
            return wrong("playRandomCard must take its card out of the hand", want = "%d cards" % len(hand), got = "%s cards" % got.value)
    if len(first_choices) > TRIES:
        for value in [10, 20, 30]:
            if value not in first_choices[-TRIES:]:
                return wrong("from the hand 10 20 30, the card %d was not chosen once in %d tries" % (value, TRIES))
    return None

def count_preservers(g):
    def count():
        # One card is worth a whole life preserver, so that 0 is never the answer.
        whole = g.int(25, 36)
        player = anybody(g)
        for card in give(g, player, [whole] + [value for value in hand_values(g, 1)[1:] if value != whole]):
            card.getLifePreserver(ignore = True)
        for _ in range(g.int(1, 2)):
            player.calcLifePreservers()
        player.getLifePreservers(ignore = True)

    g.list(1, 6, count)

def judge_count_preservers(input, output):
    right, own = 0, 0
    for step, got in zip(input, output):
        if step.method == "getLifePreserver":
            right += halves(step.receiver.args[0])
            own += got.value if type(got.value) == "int" else 0
        elif step.method == "getLifePreservers":
            if got.value != right // 2 and (own == 0 or got.value != own // 2):
                return wrong("the life preservers are the halves in the hand divided by 2, rounded down",
                             want = right // 2, got = got.value)
            right, own = 0, 0
    return None

def with_preservers(g, player, count):
    """Deals a full hand that is worth so many life preservers."""
    give(g, player, list(range(25, 25 + count)) + list(range(1, 1 + HAND_SIZE - count)))
    player.calcLifePreservers()

def lose_preserver(g):
    player, count = anybody(g), min(g.int(0, 12), 6)
    if count > 0:
        with_preservers(g, player, count)
    player.getLifePreservers(ignore = True)
    player.isEliminated(ignore = True)
    for _ in range(count + 1):
        player.decreaseLifePreservers()
        player.getLifePreservers(ignore = True)
        player.isEliminated(ignore = True)

def judge_lose_preserver(input, output):
    left, out = results(output, "getLifePreservers"), results(output, "isEliminated")
    if type(left[0]) != "int" or out[0] != False:
        return wrong("a new player is in play, with a number of life preservers", got = "%s, eliminated: %s" % (left[0], out[0]))
    for i in range(1, len(left)):
        if left[i - 1] <= 0:
            return None if out[i] == True else wrong("a player who has no life preserver to give is eliminated", want = "isEliminated() is true", got = "false")
        if left[i] != left[i - 1] - 1:
            return wrong("a player with %d life preservers must lose one" % left[i - 1], want = left[i - 1] - 1, got = left[i])
        if out[i] != False:
            return wrong("a player who could give a life preserver stays in play, even with 0 left", want = "isEliminated() is false", got = "true")
    return None

KEPT = ["getName", "isHuman", "getScore"]
CLEARED = ["getCardCount", "getTideLevel", "getLifePreservers"]

def new_round(g):
    player = anybody(g)

    def reset():
        for getter in KEPT + CLEARED:
            getattr(player, getter)(ignore = True)
        player.resetForNewRound()
        for getter in KEPT + CLEARED:
            getattr(player, getter)(ignore = True)

    player.setScore(g.int(1, 9))
    player.setTideLevel(g.int(1, 12))
    with_preservers(g, player, g.int(1, 6))
    reset()
    player.decreaseLifePreservers()
    reset()

    # What isEliminated says of a player without life preservers is for lose-preserver.
    with_preservers(g, player, 1)
    player.isEliminated(ignore = True)

def judge_new_round(input, output):
    if not any([results(output, getter)[0] for getter in CLEARED]):
        return wrong("the player has no cards, level or life preservers to begin with, so nothing is cleared")
    for getter in CLEARED:
        for got in results(output, getter)[1::2]:
            if got != 0:
                return wrong("after resetForNewRound, %s() must return 0" % getter, want = 0, got = got)
    if output[-1].value != False:
        return wrong("after resetForNewRound and a new deal, the player is still eliminated",
                     want = "false", got = "true")
    for getter in KEPT:
        seen = results(output, getter)
        for before, after in zip(seen[::2], seen[1::2]):
            if before != after:
                return wrong("resetForNewRound must not change what %s() returns" % getter, want = str(before), got = str(after))
    return None

def print_hand(g):
    for player in [human(g), g.new("Player")]:
        for card in give(g, player, hand_values(g, 1)):
            card.getLifePreserver(ignore = True)
        player.printHand(ignore = True)
    player.isHuman(ignore = True)

def judge_print_hand(input, output):
    of_human, of_computer = [step.printed for step in output if step.method == "printHand"]
    values = dealt(input[:[step.method for step in input].index("printHand")])
    want = ["%d%s" % (value, MARKS[halves(value)]) for value in values]
    by_own_cards = ["%d%s" % (value, MARKS[n]) for value, n in zip(values, results(output, "getLifePreserver")) if n in [0, 1, 2]]
    got = [re.sub(r"\s", "", card) for card in re.findall(r"\d+\s*\(\s*\S\s*\)", of_human)]
    if sorted(got) not in [sorted(want), sorted(by_own_cards)] or not got:
        return wrong("printHand must show each card of a human's hand once, with its mark", want = " ".join(want), got = " ".join(of_human.split()))
    if output[-1].value == True:
        return None  # is-human tells of that
    if of_computer.strip():
        return wrong("printHand must print nothing for a computer player", want = "", got = " ".join(of_computer.split()))
    if of_computer:
        return note("printHand prints a blank line for a computer player")
    return None

# Table

def new_table(g):
    table = g.new("Table", g.int(3, 5))
    g.get(table, "players", ignore = True)
    g.get(table, "decks", read = ["getValue"], ignore = True)

def judge_new_table(input, output, expected):
    count = input[0].args[0]
    players, decks = [step.value if type(step.value) == "list" else [] for step in output[-2:]]
    seated = len([p for p in players if p != None])
    if seated != count:
        return wrong("the constructor must put %d players in players" % count, want = count, got = seated)
    for i, deck in enumerate(expected[-1].value):
        want, got = deck_values(deck), deck_values(decks[i] if i < len(decks) else None)
        if sorted(got) != sorted(want):
            return wrong("decks[%d] must hold the cards of MAGIC_NUMBERS[%d]" % (i, i), want = str(want), got = str(got))
    if len(decks) != count:
        return note("a table for %d players needs exactly %d decks" % (count, count), want = count, got = len(decks))
    return None

def deck_values(deck):
    values = [card.get("getValue") for card in deck if type(card) == "dict"] if type(deck) == "list" else []
    return [value for value in values if type(value) == "int"]

def draw(g):
    table = g.new("Table", 3)

    # A round draws all 24, but what is left after the last one is the program's own affair.
    tide = [g.int(1, 12) for _ in range(24)]
    g.set(table, "tide", g.value("int[]", tide))
    for _ in range(g.int(1, 23)):
        table.draw()
        g.get(table, "tide")

def played_values(g, seats, most_out):
    """Returns what the seats played in a turn: None for those who are out."""
    values = different_values(g, seats, seats)
    for seat in g.list(0, most_out, lambda: g.int(0, seats - 1)):
        values[seat] = None
    return values

def as_cards(g, values):
    return g.value("Weather[]", [value and g.new("Weather", value) for value in values])

def biggest_card(g):
    seats = min(g.int(3, 6), 5)
    table = g.new("Table", seats)

    def ask():
        cards = as_cards(g, played_values(g, seats, seats - 3))
        table.findIndexWithBiggestCard(cards)
        g.show(cards, read = ["getValue"])

    g.list(1, 12, ask)

def without_highest(values):
    highest = max([value for value in values if value])
    return [None if value == highest else value for value in values]

def second_card(g):
    """The second is often found with the help of the biggest, so the judge needs the answers of that too."""
    seats = min(g.int(3, 6), 5)
    table = g.new("Table", seats)

    def second(values):
        cards = as_cards(g, values)
        table.findIndexWithSecondBiggestCard(cards, ignore = True)
        g.show(cards, read = ["getValue"])

    def biggest(values):
        table.findIndexWithBiggestCard(as_cards(g, values), ignore = True, borrowed = True)

    # A case ends where the biggest throws, so the turns without a null come first.
    turns = g.list(1, 12, lambda: played_values(g, seats, seats - 3))
    for values in turns:
        if None not in values:
            second(values)
    for values in turns:
        biggest(values)
        if None in values:
            second(values)
        biggest(without_highest(values))

def judge_second_card(input, output):
    def values_of(step):
        return tuple([card and card.args[0] for card in step.args[0]])

    def highest_at(values):
        return list(values).index(max([value for value in values if value]))

    biggest = {
        values_of(step): got.value
        for step, got in zip(input, output)
        if step.method == "findIndexWithBiggestCard"
    }
    for i, (step, got) in enumerate(zip(input, output)):
        if step.method != "findIndexWithSecondBiggestCard":
            continue
        values = values_of(step)
        others = tuple(without_highest(values))
        first = biggest.get(values, highest_at(values))
        misled = first != highest_at(values) or got.value == biggest.get(others)
        if got.value != highest_at(others) and not (misled and got.value != first and got.value in range(len(values))):
            return wrong("the second highest card is %d" % others[highest_at(others)],
                         want = highest_at(others), got = got.value, line = i + 1)
        if tuple([card and card.get("getValue") for card in output[i + 1].value]) != values:
            return wrong("the array must stay as it was", line = i + 2)
    return None

def second_answers(input, output):
    return [str(step.value) for step in output if step.method not in ["new", "findIndexWithBiggestCard"]]
