NAMES = [
    "Matti", "Pekka", "Mikael", "Aino", "Väinö", "Anna Liisa", "bo", "Jari-Pekka", "Sami", "Teemu", "Litti", "Outi",
    "Eero", "Kaisa", "Olli", "Ilmari", "Noora", "Riku", "Tiina", "Urho", "Venla", "Heidi", "Lauri", "Sanna",
]
TEAMS = ["HJK", "FC Tapiiri", "Kärpät", "ilves 2"]
DEFAULT_LIMIT = 16

def some_goals(g):
    return g.int(0, g.pick([3, 50, 1200]))

def team_name(g):
    for team in g.list(1, 2, lambda: g.new("Joukkue", g.pick(TEAMS))):
        team.getNimi(formerly = "haeNimi")

def lone_players(g):
    """Both are made before either is asked, which shows up a static field."""

    def player():
        name = g.pick(NAMES)
        return g.new("Pelaaja", name) if g.bool() else g.new("Pelaaja", name, some_goals(g))

    return g.list(1, 2, player)

def player_name(g):
    for player in lone_players(g):
        player.getNimi(formerly = "haeNimi")

def player_goals(g):
    for player in lone_players(g):
        player.getMaalit(formerly = "maalit")

def player_text(g):
    for player in lone_players(g):
        player.toString()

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
    g.list(0, 8, lambda: count(team) if g.int(0, 3) == 3 else sign(g, team, unused, g.int(0, 3)))
    count(team)

def default_limit(g):
    team, unused = new_team(g), list(NAMES)
    for _ in range(g.pick([0, DEFAULT_LIMIT, DEFAULT_LIMIT + 1, DEFAULT_LIMIT + 2])):
        sign(g, team, unused)
    count(team)

def set_limit(g):
    """Fills the team to about its limit, and may then raise the limit and go on."""
    team, unused = new_team(g), list(NAMES)
    most = g.int(0, 4) if g.int(0, 4) < 4 else g.int(DEFAULT_LIMIT - 1, DEFAULT_LIMIT + 2)
    limit(team, most)
    g.list(0, 1, lambda: limit(new_team(g, "KuPS"), g.int(1, 5)))
    for _ in range(max(0, most + g.int(-1, 2))):
        sign(g, team, unused)
    if g.bool():
        limit(team, most + g.int(0, 2))
        g.list(0, 3, lambda: sign(g, team, unused))
    count(team)

def lowered_limit(g):
    team, unused = new_team(g), list(NAMES)
    members = len(g.list(2, 6, lambda: sign(g, team, unused)))
    limit(team, g.int(1, members - 1))
    count(team)
    g.list(1, 3, lambda: sign(g, team, unused))
    count(team)

def growth(input, output):
    """Members may be dropped, at once or at the next add, so only growth past the limit is wrong."""
    most = [step.args[0] for step in input if step.method == "setMaksimikoko"][0]
    before, after = [r.value for r in output if r.method == "getPelaajienLukumaara"]
    if type(before) not in ("int", "float") or type(after) not in ("int", "float") or after <= 0:
        return "no count"
    return "grows" if after > max(before, most) else "closed"

def stays_closed(input, output):
    before, after = [r.value for r in output if r.method == "getPelaajienLukumaara"]
    found = growth(input, output)
    if found == "grows":
        return wrong("the team was over its limit and still took a player", want = before, got = after, line = len(input))
    if found == "no count":
        return wrong("the team counts no players, though it has room for some", got = after, line = len(input))

def total_goals(g):
    team, unused = new_team(g), list(NAMES)
    total = lambda: team.yhteismaalit(formerly = "maalit")
    add = lambda: sign(g, team, unused, some_goals(g))
    if g.int(0, 2) < 2:
        g.list(0, 8, lambda: total() if g.int(0, 3) == 3 else add())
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

def refusal(g):
    team, unused = new_team(g), list(NAMES)
    limit(team, 1, borrowed = True)
    sign(g, team, unused)
    sign(g, team, unused)

def silent(input, output):
    if input[-1].method != "new" and output[-1].printed.strip():
        return wrong(input[-1].method + " printed something", got = output[-1].printed.strip(), line = len(input))
