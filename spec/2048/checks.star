# The calls. The dialogues and all judges are in Go, since many results are right.

SIZE = 4
TILES = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]

# Lines on which ways of merging part: cascades, threes, fours, gaps, and equal tiles kept apart.
TRICKY = [
    [0, 1, 0, 0],
    [0, 0, 1, 1],
    [0, 1, 1, 2],
    [1, 1, 2, 4],
    [0, 1, 1, 1],
    [1, 0, 1, 1],
    [1, 1, 1, 2],
    [1, 1, 1, 4],
    [1, 1, 1, 1],
    [1, 1, 2, 2],
    [2, 1, 1, 2],
    [4, 1, 1, 2],
    [1, 1, 4, 4],
    [1, 0, 0, 1],
    [1, 2, 1, 0],
    [1, 2, 4, 1],
]

def line(g):
    kind = g.pick(["empty", "tricky", "tricky", "any", "any", "any"])
    tricky = g.pick(TRICKY)
    backwards = g.bool()
    tiles = [g.pick([0, 1, 2, 4, 0, 1, 8]) for _ in range(SIZE)]
    if kind == "empty":
        return [0] * SIZE
    if kind == "tricky":
        tiles = reversed(tricky) if backwards else tricky

    # Java's == on Integer stops working at 128.
    scale = g.pick([1, 1, 2, 16, 128])
    return [min(scale * tile, 256) for tile in tiles]

def lines(g):
    return g.list(SIZE, SIZE, lambda: line(g))

def transposed(rows):
    return [list(column) for column in zip(*rows)]

def load_grid(g, grid, rows):
    grid.setTaulukko(g.value("int[][]", rows))

def new_grid(g):
    g.new("Peliruudukko").getTaulukko()

def set_grid(g):
    grid = g.new("Peliruudukko")

    def set_and_get():
        load_grid(g, grid, lines(g))
        grid.getTaulukko()

    g.list(1, 2, set_and_get)

def moves(g, method, turned):
    """turned makes a grid for this direction from one that is to move right."""
    grid = g.new("Peliruudukko")

    def move():
        rows = lines(g)
        load_grid(g, grid, turned(rows))
        getattr(grid, method)()
        grid.getTaulukko()
        return rows

    return grid, g.list(1, 3, move)

def right(g):
    moves(g, "siirraOikealle", lambda rows: rows)

def like_right(g, method, turned):
    """Ends with the same tiles moved right, which tells the judge whether a mistake is this direction's own."""
    grid, tried = moves(g, method, turned)
    for rows in tried:
        load_grid(g, grid, rows)
        grid.siirraOikealle(borrowed = True)
        grid.getTaulukko(ignore = True)

def mirrored(rows):
    return [reversed(row) for row in rows]

def left(g):
    like_right(g, "siirraVasemmalle", mirrored)

def up(g):
    like_right(g, "siirraYlos", lambda rows: transposed(mirrored(rows)))

def down(g):
    like_right(g, "siirraAlas", transposed)

def neighbours(rows, y, x):
    around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    return [rows[j][i] for j, i in around if j in range(SIZE) and i in range(SIZE)]

def stuck_grid(g):
    """Few values, so that equal tiles often meet at a corner or across an edge, which must not count."""
    tiles = g.pick([TILES[:3], TILES[:5], TILES[-4:]])
    rows = [[0] * SIZE for _ in range(SIZE)]
    for y in range(SIZE):
        for x in range(SIZE):
            taken = neighbours(rows, y, x)
            rows[y][x] = g.pick([tile for tile in tiles if tile not in taken])
    return rows

def nearly_stuck_grid(g):
    """At most one reason to go on, so that each cell and each pair must be looked at."""
    reason = g.pick(["none", "gap", "pair in a row", "pair in a column", "pair in a row", "pair in a column"])
    rows = stuck_grid(g)
    y = g.int(0, SIZE - 1)
    if reason == "gap":
        rows[y][g.int(0, SIZE - 1)] = 0
    elif reason != "none":
        x = g.int(0, SIZE - 2)
        rows[y][x], rows[y][x + 1] = 0, 0
        taken = neighbours(rows, y, x) + neighbours(rows, y, x + 1)
        tile = g.pick([tile for tile in TILES if tile not in taken])
        rows[y][x], rows[y][x + 1] = tile, tile
    return transposed(rows) if reason == "pair in a column" else rows

def game_over(g):
    grid = g.new("Peliruudukko")

    def ask():
        load_grid(g, grid, lines(g) if g.int(0, 9) == 9 else nearly_stuck_grid(g))
        grid.peliKaynnissa()

    g.list(1, 12, ask)
