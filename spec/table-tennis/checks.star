def player_methods(g):
    """One player through a few tournaments."""
    player = g.new("TableTennisPlayer", g.pick(["ANN", "Bo", "O'NEIL"]), g.int(1000, 2500))

    def step():
        kind = g.int(0, 5)
        if kind == 0:
            player.getName()
        elif kind == 1:
            player.getRating()
        elif kind == 2:
            player.toString()
        elif kind == 3:
            player.updateAdjustment(g.int(0, 50) * g.pick([1, -1]))
        elif kind == 4:
            player.updateRating()
            player.getRating()
        else:
            player.ratingAdjustment(g.int(1000, 2500))

    g.list(1, 12, step)
