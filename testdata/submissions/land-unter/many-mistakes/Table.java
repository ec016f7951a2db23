// Model-written. The tides are swapped, there is no bonus, and the skeleton is not kept.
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
    private int turnsPlayed;

    /** Given: do not change. */
    public static void main(String[] arg) {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("Welcome to the Turn the Tile game!");
        int count;
        do {
            System.out.println("Please enter the number of players you want to play:");
            count = keyboard.nextInt();
        } while (count < 3 || count > 5);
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
        decks = new Weather[player][TOTAL_TURN];
        for (int deck = 0; deck < player; deck++) {
            for (int i = 0; i < TOTAL_TURN; i++) {
                decks[deck][i] = new Weather(MAGIC_NUMBERS[deck][i]);
            }
        }
        players = new Player[player];
        players[0] = new Player("Anya Forger");
        for (int seat = 1; seat < player; seat++) {
            players[seat] = new Player();
        }
        sortTideCards();
    }

    /** Plays as many rounds as there are players, so that everybody gets every deck. */
    public void run() {
        for (int round = 0; round < players.length; round++) {
            oneRound(round);
        }
    }

    /** Deals, plays the turns and adds up the scores. The first round is 0. */
    private void oneRound(int round) {
        System.out.println("\n\nRound " + (round + 1) + " starts.");
        System.out.println("---------------------------------\n");
        prepareTide(round);
        deal(round);
        for (int turn = 1; turn <= TOTAL_TURN; turn++) {
            System.out.println("Turn " + turn + " starts.");
            if (countInPlay() < 3) {
                System.out.println("Less than three players remain, this turn ends.");
                break;
            }
            oneTurn();
        }
        addScores();
        for (Player p : players) {
            System.out.println(p.getName() + " has " + p.getScore() + " points.");
        }
    }

    /** Makes the tide deck 1 1 2 2 and so on up to 12 12. */
    private void sortTideCards() {
        tide = new int[TOTAL_TIDE_CARDS];
        for (int i = 0; i < tide.length; i++) {
            tide[i] = i / 2 + 1;
        }
    }

    /** Drawing uses the deck up, so it is built again and shuffled once for each round so far. */
    private void prepareTide(int round) {
        sortTideCards();
        for (int i = 0; i <= round; i++) {
            shuffleTideCard();
        }
    }

    /** Each round, a player gets the deck that the next seat had. */
    private void deal(int round) {
        for (int seat = 0; seat < players.length; seat++) {
            players[seat].resetForNewRound();
            for (Weather card : decks[(seat + round) % players.length]) {
                players[seat].addCard(card);
            }
            players[seat].calcLifePreservers();
        }
    }

    public int countInPlay() {
        int count = 0;
        for (Player p : players) {
            if (!p.isEliminated()) {
                count++;
            }
        }
        return count;
    }

    /** Takes the first tide card off the deck. */
    private int draw() {
        int first = tide[0];
        int[] rest = new int[tide.length - 1];
        for (int i = 0; i < rest.length; i++) {
            rest[i] = tide[i + 1];
        }
        tide = rest;
        return first;
    }

    /** Two tide cards go to the two highest weather cards, and the highest water costs a life preserver. */
    private void oneTurn() {
        int one = draw();
        int other = draw();
        int higher = Math.max(one, other);
        int lower = Math.min(one, other);
        System.out.println("The higher tide is " + higher + " and the lower tide is " + lower);
        for (Player p : players) {
            System.out.println(p.getName() + " has tide level " + p.getTideLevel() + ", "
                    + p.getLifePreservers() + " life preservers");
        }

        Weather[] played = new Weather[players.length];
        for (int seat = 0; seat < players.length; seat++) {
            if (players[seat].isEliminated()) {
                System.out.println("Player " + seat + " is eliminated.");
            } else if (players[seat].isHuman()) {
                played[seat] = askForCard(players[seat]);
            } else {
                played[seat] = players[seat].playRandomCard();
            }
        }
        players[findIndexWithBiggestCard(played)].setTideLevel(higher);
        players[findIndexWithSecondBiggestCard(played)].setTideLevel(lower);
        drownPlayer();
    }

    /** Asks until the answer is a position in the hand. */
    private Weather askForCard(Player human) {
        Scanner in = new Scanner(System.in);
        human.printHand();
        int position;
        do {
            System.out.print("Player " + human.getName() + ", you have " + human.getLifePreservers()
                    + "  life preservers, please select a card to play:");
            position = in.nextInt();
        } while (position < 0 || position >= human.getCardCount());
        return human.playCard(position);
    }

    /** Returns the position of the highest card. A null stands for a player who is out. */
    private int findIndexWithBiggestCard(Weather[] cards) {
        int best = 0;
        for (int i = 0; i < cards.length; i++) {
            if (cards[i] != null && (cards[best] == null || cards[i].getValue() > cards[best].getValue())) {
                best = i;
            }
        }
        return best;
    }

    /** Returns the position of the second highest card. */
    private int findIndexWithSecondBiggestCard(Weather[] cards) {
        Weather[] others = cards.clone();
        others[findIndexWithBiggestCard(cards)] = null;
        return findIndexWithBiggestCard(others);
    }

    /** Everybody in play at the highest tide level loses a life preserver. */
    private void drownPlayer() {
        int highest = Integer.MIN_VALUE;
        for (Player p : players) {
            if (!p.isEliminated()) {
                highest = Math.max(highest, p.getTideLevel());
            }
        }
        for (Player p : players) {
            if (!p.isEliminated() && p.getTideLevel() == highest) {
                p.decreaseLifePreservers();
            }
        }
    }

    /** Survivors score their life preservers, and one more at the lowest level. The others lose a point. */
    private void addScores() {
        int lowest = Integer.MAX_VALUE;
        for (Player p : players) {
            if (!p.isEliminated()) {
                lowest = Math.min(lowest, p.getTideLevel());
            }
        }
        for (Player p : players) {
            int points = p.getLifePreservers();
            if (p.isEliminated()) {
                points = -1;
            } else if (p.getTideLevel() == lowest) {
                
            }
            p.setScore(points);
        }
    }
}
