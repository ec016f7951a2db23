// Model-written. The tide deck is built in run, and put back after each round.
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
        players = new Player[player];
        decks = new Weather[player][];
        for (int i = 0; i < player; i++) {
            players[i] = i == 0 ? new Player("Anya Forger") : new Player();
            decks[i] = new Weather[12];
            for (int j = 0; j < 12; j++) decks[i][j] = new Weather(MAGIC_NUMBERS[i][j]);
        }
    }

    public void run() {
        for (int i = 1; i <= 12; i++) tide[2 * i - 2] = tide[2 * i - 1] = i;
        int[] whole = tide;
        for (int r = 0; r < players.length; r++) {
            tide = whole;
            oneRound(r);
            Weather[] first = decks[0];
            System.arraycopy(decks, 1, decks, 0, decks.length - 1);
            decks[decks.length - 1] = first;
        }
    }

    private void oneRound(int round) {
        for (Player p : players) p.resetForNewRound();
        for (int j = 0; j < 12; j++) for (int i = 0; i < players.length; i++) players[i].addCard(decks[i][j]);
        for (Player p : players) p.calcLifePreservers();
        shuffleTideCard();
        System.out.printf("Round %d starts.%n%s%n", round + 1, "-".repeat(33));
        for (int t = 0; t < TOTAL_TURN; t++) {
            System.out.printf("%nTurn %d starts.%n", t + 1);
            int left = 0;
            for (Player p : players) left += p.isEliminated() ? 0 : 1;
            if (left <= 2) {
                System.out.println("Less than three players remain, this turn ends.");
                break;
            }
            oneTurn();
        }
        for (Player p : players) {
            int bonus = 1;
            for (Player q : players) if (!q.isEliminated() && q.getTideLevel() < p.getTideLevel()) bonus = 0;
            p.setScore(p.getScore() + (p.isEliminated() ? -1 : p.getLifePreservers() + bonus));
            System.out.printf("%s has %d points.%n", p.getName(), p.getScore());
        }
    }

    private int draw() {
        int[] old = tide;
        tide = new int[old.length - 1];
        System.arraycopy(old, 1, tide, 0, tide.length);
        return old[0];
    }

    private void oneTurn() {
        int a = draw(), b = draw();
        System.out.printf("The higher tide is %d and the lower tide is %d%n", a > b ? a : b, a > b ? b : a);
        for (Player p : players) System.out.printf("%s has tide level %d, %d life preservers%n", p.getName(), p.getTideLevel(), p.getLifePreservers());
        Weather[] played = new Weather[players.length];
        for (int i = 0; i < players.length; i++) {
            Player p = players[i];
            if (p.isEliminated()) System.out.println("Player " + i + " is eliminated.");
            else p.printHand();
            if (!p.isHuman()) played[i] = p.playRandomCard();
            while (p.isHuman() && !p.isEliminated() && played[i] == null) {
                System.out.println("Player Anya Forger, you have " + p.getLifePreservers() + " life preservers, please select a card to play: ");
                try {
                    played[i] = p.playCard(Integer.parseInt(new Scanner(System.in).nextLine().trim()));
                } catch (NumberFormatException e) {
                    continue;
                }
            }
        }
        players[findIndexWithSecondBiggestCard(played)].setTideLevel(a > b ? a : b);
        players[findIndexWithBiggestCard(played)].setTideLevel(a > b ? b : a);
        drownPlayer();
    }

    private int withRank(Weather[] cards, int rank) {
        for (int i = 0; i < players.length; i++) {
            int above = 0;
            for (Weather w : cards) if (w != null && cards[i] != null && w.getValue() > cards[i].getValue()) above++;
            if (cards[i] != null && above == rank) return i;
        }
        return -1;
    }

    private int findIndexWithBiggestCard(Weather[] cards) { return withRank(cards, 0); }
    private int findIndexWithSecondBiggestCard(Weather[] cards) { return withRank(cards, 1); }

    private void drownPlayer() {
        boolean found = false;
        for (int level = 12; !found; level--) {
            for (Player p : players) {
                if (p.getTideLevel() == level && !p.isEliminated()) {
                    p.decreaseLifePreservers();
                    found = true;
                }
            }
        }
    }
}
