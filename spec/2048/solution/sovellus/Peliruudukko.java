package sovellus;

import java.util.ArrayList;
import java.util.List;

/** The grid of the game, indexed [y][x] from the top left corner. 0 is an empty cell. */
public class Peliruudukko {
    private static final int SIZE = 4;

    private int[][] grid;

    public Peliruudukko() {
        grid = new int[SIZE][SIZE];
        grid[0][0] = 1;
    }

    public int[][] getTaulukko() {
        return grid;
    }

    public void setTaulukko(int[][] taulukko) {
        grid = taulukko;
    }

    public void siirraOikealle() {
        for (int y = 0; y < SIZE; y++) {
            moveLine(y, SIZE - 1, 0, -1);
        }
    }

    public void siirraVasemmalle() {
        for (int y = 0; y < SIZE; y++) {
            moveLine(y, 0, 0, 1);
        }
    }

    public void siirraYlos() {
        for (int x = 0; x < SIZE; x++) {
            moveLine(0, x, 1, 0);
        }
    }

    public void siirraAlas() {
        for (int x = 0; x < SIZE; x++) {
            moveLine(SIZE - 1, x, -1, 0);
        }
    }

    /** The game goes on while a cell is empty or two neighbours are equal. */
    public boolean peliKaynnissa() {
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                if (grid[y][x] == 0 || hasEqualNeighbour(y, x)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Looking right and down is enough, since every pair has a left or an upper cell. */
    private boolean hasEqualNeighbour(int y, int x) {
        boolean right = x + 1 < SIZE && grid[y][x] == grid[y][x + 1];
        boolean below = y + 1 < SIZE && grid[y][x] == grid[y + 1][x];
        return right || below;
    }

    /** Moves one row or column. It starts at the wall, in [y][x], and runs in steps of dy and dx. */
    private void moveLine(int y, int x, int dy, int dx) {
        List<Integer> tiles = new ArrayList<>();
        for (int i = 0; i < SIZE; i++) {
            int tile = grid[y + i * dy][x + i * dx];
            if (tile != 0) {
                tiles.add(tile);
            }
        }
        merge(tiles);
        for (int i = 0; i < SIZE; i++) {
            grid[y + i * dy][x + i * dx] = i < tiles.size() ? tiles.get(i) : 0;
        }
    }

    /** Merges the first pair of equal neighbours, and starts over: the sum may have an equal neighbour too. */
    private static void merge(List<Integer> tiles) {
        for (int i = 0; i + 1 < tiles.size(); i++) {
            if (tiles.get(i).equals(tiles.get(i + 1))) {
                tiles.remove(i);
                tiles.set(i, 2 * tiles.get(i));
                merge(tiles);
                return;
            }
        }
    }
}
