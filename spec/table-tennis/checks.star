def player_methods(g):
    """One player through one tournament: the handout does not say what a second updateRating does."""
    player = g.new("TableTennisPlayer", g.pick(["ANN", "Bo", "O'NEIL"]), g.int(1000, 2500))
    looks = [player.getRating, player.getName, player.toString]

    def step():
        kind = g.int(0, 2)
        if kind == 0:
            g.pick(looks)()
        elif kind == 1:
            player.updateAdjustment(g.int(0, 50) * g.pick([1, -1]))
        else:
            player.ratingAdjustment(g.int(1000, 2500))

    g.list(0, 10, step)
    if g.bool():
        player.updateRating()
    g.pick(looks)()
