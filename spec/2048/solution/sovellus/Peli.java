package sovellus;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.StringJoiner;

/** The text interface: o, v, y and a move right, left, up and down, and x quits. */
public class Peli {
    private record Cell(int y, int x) {}

    private final Peliruudukko board = new Peliruudukko();
    private final Random random = new Random();

    public static void main(String[] args) {
        new Peli().play(new Scanner(System.in));
    }

    private void play(Scanner keyboard) {
        printGrid();
        while (board.peliKaynnissa()) {
            System.out.print("> ");
            String command = keyboard.hasNextLine() ? keyboard.nextLine() : "x";
            switch (command) {
                case "o" -> board.siirraOikealle();
                case "v" -> board.siirraVasemmalle();
                case "y" -> board.siirraYlos();
                case "a" -> board.siirraAlas();
                case "x" -> {
                    return;
                }
                default -> {
                    continue;
                }
            }
            addTile();
            printGrid();
        }
    }

    /** Puts a 1 in a random empty cell. There may be none, although the game goes on. */
    private void addTile() {
        int[][] grid = board.getTaulukko();
        List<Cell> empty = new ArrayList<>();
        for (int y = 0; y < grid.length; y++) {
            for (int x = 0; x < grid[y].length; x++) {
                if (grid[y][x] == 0) {
                    empty.add(new Cell(y, x));
                }
            }
        }
        if (!empty.isEmpty()) {
            Cell cell = empty.get(random.nextInt(empty.size()));
            grid[cell.y()][cell.x()] = 1;
        }
    }

    private void printGrid() {
        for (int[] row : board.getTaulukko()) {
            StringJoiner line = new StringJoiner(" ");
            for (int tile : row) {
                line.add(String.valueOf(tile));
            }
            System.out.println(line);
        }
        System.out.println();
    }
}
