// Replace each TODO. You may add private methods, but no class, field or public method.
import java.util.Scanner;

/** A game of Land Unter between one human, in seat 0, and computer players. */
public class Table {
    private static final int TOTAL_TURN = 12;
    private static final int TOTAL_TIDE_CARDS = 24;
    private static final int TOTAL_WEATHER_CARD = 60;

    /** The tide cards that are still to be drawn, the next one first. */
    private int[] tide = new int[TOTAL_TIDE_CARDS];
    /** The hands as they are dealt, one for each player. */
    private Weather[][] decks;
    private Player[] players;

    /** Given: do not change. */
    public static void main(String[] arg) {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("Welcome to the Turn the Tile game!");
        int count;
        do {
            System.out.println("Please enter the number of players you want to play:");
            count = keyboard.nextInt();
        } while (count < 2 || count > 5);
        new Table(count).run();
    }

    /** Given: do not change. It needs all 24 cards in tide. */
    private void shuffleTideCard() {
        int[] order = {4, 23, 8, 11, 3, 16, 21, 14, 0, 6, 18, 15, 19, 9, 5, 12, 13, 2, 17, 7, 10, 20, 1, 22};
        int[] before = tide.clone();
        for (int i = 0; i < TOTAL_TIDE_CARDS; i++) {
            tide[i] = before[order[i]];
        }
    }

    /** Seats the players, and builds the tide deck and a deck for each player. */
    public Table(int player) {
        final int[][] MAGIC_NUMBERS = {
            {31, 26, 54, 19, 8, 45, 39, 16, 28, 42, 3, 38},
            {30, 60, 58, 56, 51, 10, 41, 48, 14, 9, 32, 44},
            {29, 35, 7, 49, 1, 21, 13, 46, 6, 18, 43, 24},
            {27, 34, 33, 11, 12, 47, 23, 55, 40, 37, 22, 15},
            {57, 36, 50, 20, 53, 52, 59, 4, 25, 2, 17, 5},
        };
        throw new UnsupportedOperationException("TODO");
    }

    /** Plays as many rounds as there are players. */
    public void run() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Deals, plays the turns and adds up the scores. The first round is 0. */
    private void oneRound(int round) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the first tide card, and makes tide one shorter. */
    private int draw() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Draws two tide cards, has everybody in play give up a card, and hands out the tides. */
    private void oneTurn() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the position of the highest card. Skips nulls, and leaves the array as it is. */
    private int findIndexWithBiggestCard(Weather[] cards) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the position of the second highest card, likewise. */
    private int findIndexWithSecondBiggestCard(Weather[] cards) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Everybody in play at the highest tide level loses a life preserver. */
    private void drownPlayer() {
        throw new UnsupportedOperationException("TODO");
    }
}
