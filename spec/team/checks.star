NAMES = [
    "Matti", "Pekka", "Mikael", "Aino", "Väinö", "Anna Liisa", "bo", "Jari-Matias", "Sami", "Teemu", "Litti", "Outi",
    "Eero", "Kaisa", "Olli", "Ilmari", "Noora", "Riku", "Tiina", "Urho", "Venla", "Heidi", "Lauri", "Sanna",
]
TEAMS = ["HJK", "FC Tapiiri", "Kärpät", "ilves 2"]
DEFAULT_LIMIT = 16

def values(output, method):
    return [r.value for r in output if r.method == method]

def some_goals(g):
    return g.int(0, g.pick([3, 50, 1200]))

def team_name(g):
    unused = list(TEAMS)
    for team in g.list(2, 3, lambda: g.new("Joukkue", unused.pop(g.int(0, len(unused) - 1)))):
        team.getNimi(formerly = "haeNimi")

def lone_players(g):
    """They differ, which shows up a constant, and are made before any is asked, which shows up a static field."""
    unused = list(NAMES)
    name = lambda: unused.pop(g.int(0, 7))
    players = [g.new("Pelaaja", name()), g.new("Pelaaja", name(), 1 + some_goals(g))]
    return players + g.list(0, 1, lambda: g.new("Pelaaja", name(), 0))

def player_name(g):
    for player in lone_players(g):
        player.getNimi(formerly = "haeNimi")

def player_goals(g):
    for player in lone_players(g):
        player.getMaalit(formerly = "maalit")

def player_text(g):
    players = lone_players(g)
    for player in players:
        player.toString()
    for player in players:
        player.getMaalit(ignore = True, borrowed = True)

def describes(input, output, expected):
    """The number may be what the student's own getMaalit gives, since player-goals grades that."""
    asked = [i for i, step in enumerate(input) if step.method == "toString"]
    own = values(output, "getMaalit")
    for n, i in enumerate(asked):
        want, got = expected[i].value, output[i].value.rstrip()
        if got not in [want] + ["%s, maaleja %s" % (input[i].receiver.args[0], goals) for goals in own[n:n + 1]]:
            why = "toString() must give the name and the goals in this form"
            return wrong(why, want = want, got = got, line = i + 1)

def texts(input, output):
    return [repr(text) for text in values(output, "toString")]

def new_team(g, name = "HJK"):
    return g.new("Joukkue", name)

def sign(g, team, unused, goals = 0):
    """Adds a player. No name comes twice, since adding one player twice is free."""
    player = g.new("Pelaaja", unused.pop(0), goals)
    team.lisaaPelaaja(player)
    return player

def count(team, borrowed = False):
    team.getPelaajienLukumaara(formerly = "koko", borrowed = borrowed)

def limit(team, most, borrowed = False):
    team.setMaksimikoko(most, formerly = "asetaMaksimikoko", borrowed = borrowed)

def roster(g):
    team, unused = new_team(g), list(NAMES)

    def add():
        name = unused.pop(g.int(0, 7))
        return sign(g, team, [name], some_goals(g))

    players = g.list(1, 6, add)
    g.list(0, 1, lambda: sign(g, new_team(g, "KuPS"), unused))
    team.tulostaPelaajat()
    if g.bool():
        players += g.list(0, 2, add)
        team.tulostaPelaajat()
    for player in players:
        player.toString(ignore = True, borrowed = True)

def lines(text):
    return [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []

def lists_players(input, output, expected):
    """A player's line may be what the student's own toString gives, since part 2 grades that."""
    own = [r.value for r in output if r.method == "toString"]
    telling = all([type(text) == "string" and text.strip() for text in own]) and len({str(text): 0 for text in own}) == len(own)
    for i, step in enumerate(input):
        if step.method != "tulostaPelaajat":
            continue
        want, got = lines(expected[i].printed), lines(output[i].printed)
        if got == want or telling and len(own) >= len(want) and got == lines("\n".join(own[:len(want)])):
            continue
        return wrong("tulostaPelaajat() must print each player of the team on a line, in the order added", want = repr(want), got = repr(got), line = i + 1)

def size(g):
    team, unused = new_team(g), list(NAMES)
    g.list(0, 1, lambda: count(team))
    g.list(1, 8, lambda: (sign(g, team, unused, g.int(0, 3)), g.list(0, 1, lambda: count(team))))
    count(team)

# The limits. They need getPelaajienLukumaara, which the rule size grades.

def watched_team(g):
    """The team, and names for it that begin with none of the examples' players."""
    team = new_team(g)
    count(team, borrowed = True)
    return team, NAMES[::-1]

def take_stock(team):
    count(team, borrowed = True)
    team.tulostaPelaajat(ignore = True, borrowed = True)

def sizes(input, output):
    """The sizes of the teams in take_stock. If the counts are plainly wrong, the printed players are counted."""
    counts = values(output, "getPelaajienLukumaara")
    printed = [r.printed for r in output if r.method == "tulostaPelaajat"]
    if len(counts) > 1 and counts[0] == 0 and counts[1] != 0:
        return counts[1:]
    offered = [step.args[0] for step in input if step.type == "Pelaaja"]
    return [len([name for name in offered if name in text]) for text in printed]

def unseen():
    return wrong("nothing shows that the limit holds, since getPelaajienLukumaara gave no count of the players")

def wrong_size(why, want, got):
    if got == 0:
        why = "the limit cannot be seen: after lisaaPelaaja, tulostaPelaajat names no player and getPelaajienLukumaara miscounts"
    return wrong(why, want = "players: %d" % want, got = "players: %s" % got)

def default_limit(g):
    """A second team, with a limit of its own, shows whether every limit is off by one."""
    team, unused = watched_team(g)
    for _ in range(DEFAULT_LIMIT + 2):
        sign(g, team, unused)
    take_stock(team)
    other = new_team(g, "KuPS")
    limit(other, 2, borrowed = True)
    for _ in range(4):
        sign(g, other, unused)
    take_stock(other)

def takes_sixteen(input, output):
    found = sizes(input, output)
    if not found:
        return unseen()
    slip = found[1] - 2 if found[1:] in ([1], [3]) else 0  # which set-limit grades
    if found[0] not in (DEFAULT_LIMIT, DEFAULT_LIMIT + slip):
        return wrong_size("a new team must take 16 players and no more", DEFAULT_LIMIT, found[0])

def set_limit(g):
    """Offers more players than the limit allows, and may then raise the limit and go on."""
    team, unused = watched_team(g)
    most = g.int(1, 4) if g.int(0, 4) < 4 else g.int(DEFAULT_LIMIT - 1, DEFAULT_LIMIT + 2)
    limit(team, most)
    g.list(0, 1, lambda: limit(new_team(g, "KuPS"), g.int(1, 5)))
    for _ in range(most + g.int(1, 2)):
        sign(g, team, unused)
    if g.bool():
        limit(team, most + g.int(0, 2))
        g.list(0, 3, lambda: sign(g, team, unused))
    take_stock(team)

def keeps_limit(input, output, expected):
    found = sizes(input, output)
    if not found:
        return unseen()
    want = sizes(input, expected)[0]
    if found[0] != want:
        return wrong_size("the team must take players up to its limit, and no more", want, found[0])

def lowered_limit(g):
    team, unused = watched_team(g)
    members = len(g.list(2, 6, lambda: sign(g, team, unused)))
    limit(team, g.int(1, members - 1), borrowed = True)
    g.list(1, 3, lambda: sign(g, team, unused))
    take_stock(team)

def stays_closed(input, output, expected):
    """Members may be dropped, at once or at the next add, so only growth is wrong."""
    if input[-1].method == "lisaaPelaaja" and not values(output, "setMaksimikoko"):
        return wrong("the limit could not be lowered, since setMaksimikoko is missing or throws an exception")
    found = sizes(input, output)
    if not found:
        return unseen()
    before = sizes(input, expected)[0]
    if found[0] > before:
        return wrong_size("a team that is over its limit must take no more players", before, found[0])
    if found[0] < 1:
        return wrong_size("the team shows no players, though it has room for some", before, found[0])

def total_goals(g):
    team, unused = new_team(g), list(NAMES)
    total = lambda: team.yhteismaalit(formerly = "maalit")
    add = lambda: sign(g, team, unused, some_goals(g))
    if g.int(0, 2) < 2:
        add()
        g.list(0, 7, lambda: total() if g.int(0, 3) == 3 else add())
        g.list(0, 1, lambda: sign(g, new_team(g, "KuPS"), unused, 1))
    else:
        limit(team, g.int(1, 3), borrowed = True)
        g.list(2, 5, add)
        count(team, borrowed = True)
    total()

def sums_members(input, output, expected):
    """Part 4 grades who gets in, so the goals may also be those of as many players as the team counts, or of all."""
    goals = [step.args[0].args[1] for step in input if step.method == "lisaaPelaaja"]
    counted = [r.value for r in output if r.method == "getPelaajienLukumaara"]
    miscounts = counted != [r.value for r in expected if r.method == "getPelaajienLukumaara"]
    for i, step in enumerate(input):
        if step.method != "yhteismaalit" or output[i].value == expected[i].value:
            continue
        if miscounts and output[i].value in [sum(goals[:n]) for n in range(len(goals) + 1)]:
            continue
        return wrong("yhteismaalit() must be the sum of the goals of those who are in the team", want = expected[i].value, got = output[i].value, line = i + 1)

def empty_roster(g):
    new_team(g).tulostaPelaajat(borrowed = True)

def empty_total(g):
    new_team(g).yhteismaalit(borrowed = True)

def zero_limit(g):
    team = new_team(g)
    limit(team, 0, borrowed = True)
    sign(g, team, list(NAMES))
    count(team, borrowed = True)

def refusal(g):
    team, unused = new_team(g), list(NAMES)
    limit(team, 1, borrowed = True)
    sign(g, team, unused)
    sign(g, team, unused)

def silent(input, output):
    if input[-1].method != "new" and output[-1].printed.strip():
        return wrong(input[-1].method + " printed something", got = output[-1].printed.strip(), line = len(input))
