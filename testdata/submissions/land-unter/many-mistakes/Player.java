// Model-written. setScore adds, computer players lack "AI", and the hand is a list.
import java.util.ArrayList;
import java.util.concurrent.ThreadLocalRandom;

/** A human or a computer player, with a hand, a tide level and life preservers. */
public class Player {
    private static int aiCount = 0;
    private static final int HAND_SIZE = 12;

    private ArrayList<Weather> cards = new ArrayList<>();
    private int remainingLifePreservers;
    private boolean eliminated;
    private int tideLevel;
    private int score;
    private boolean isHuman;
    private String name;

    /** Makes a human player. */
    public Player(String name) {
        this.name = name;
        isHuman = true;
    }

    /** Makes a computer player: first AI 1, then AI 2, and so on. */
    public Player() {
        aiCount++;
        name = "" + aiCount;
        isHuman = false;
    }

    public String getName() {
        return name;
    }

    public boolean isHuman() {
        return isHuman;
    }

    public int getTideLevel() {
        return tideLevel;
    }

    public int getLifePreservers() {
        return remainingLifePreservers;
    }

    public boolean isEliminated() {
        return eliminated;
    }

    public int getScore() {
        return score;
    }

    public void setTideLevel(int tideLevel) {
        this.tideLevel = tideLevel;
    }

    public void setScore(int score) {
        this.score += score;
    }

    /** Forgets the last round, but not the score. */
    public void resetForNewRound() {
        cards = new ArrayList<>();
        tideLevel = 0;
        remainingLifePreservers = 0;
        eliminated = false;
    }

    /** Puts a card at the end of the hand. */
    public void addCard(Weather c) {
        cards.add(c);
    }

    public int getCardCount() {
        int count = 0;
        for (Weather card : cards) {
            if (card != null) {
                count++;
            }
        }
        return count;
    }

    /** Takes the card at this position, counted from 0, out of the hand, and closes the gap. */
    public Weather playCard(int index) {
        return cards.remove(index);
    }

    /** Takes any card out of the hand, each with the same chance. */
    public Weather playRandomCard() {
        return playCard(ThreadLocalRandom.current().nextInt(getCardCount()));
    }

    /** Gives the player the life preservers on the cards in hand. A half left over is lost. */
    public void calcLifePreservers() {
        int halves = 0;
        for (int i = 0; i < getCardCount(); i++) {
            halves += cards.get(i).getLifePreserver();
        }
        remainingLifePreservers = halves / 2;
    }

    /** Takes a life preserver. Only a player who has none to give is eliminated. */
    public void decreaseLifePreservers() {
        if (remainingLifePreservers == 0) {
            eliminated = true;
        } else {
            remainingLifePreservers--;
        }
    }

    /** Prints a human's hand on one line. A computer's hand is secret. */
    public void printHand() {
        if (!isHuman) {
            return;
        }
        for (int i = 0; i < getCardCount(); i++) {
            System.out.print(cards.get(i) + " ");
        }
        System.out.println();
    }
}
