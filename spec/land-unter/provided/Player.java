// Replace each TODO. You may add private methods, but no class, field or public method.
import java.util.concurrent.ThreadLocalRandom;

/** A human or a computer player, with a hand, a tide level and life preservers. */
public class Player {
    private static int aiCount = 0;
    private static final int HAND_SIZE = 12;

    private Weather[] cards = new Weather[HAND_SIZE];
    private int remainingLifePreservers;
    private boolean eliminated;
    private int tideLevel;
    private int score;
    private boolean isHuman;
    private String name;

    /** Makes a human player. */
    public Player(String name) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Makes a computer player: first AI 1, then AI 2, and so on. */
    public Player() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the name. */
    public String getName() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Tells a human from a computer player. */
    public boolean isHuman() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the tide level: 0 before the first tide card. */
    public int getTideLevel() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the life preservers that are left. */
    public int getLifePreservers() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Tells whether the player is out of this round. */
    public boolean isEliminated() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the score. */
    public int getScore() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Replaces the tide level. */
    public void setTideLevel(int tideLevel) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Replaces the score. */
    public void setScore(int score) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Clears the hand, the tide level, the life preservers and the elimination, but not the score. */
    public void resetForNewRound() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Puts a card at the end of the hand. */
    public void addCard(Weather c) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns how many cards are in the hand. */
    public int getCardCount() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Takes the card at this position, counted from 0, out of the hand. Later cards move up. */
    public Weather playCard(int index) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Takes any card out of the hand, each with the same chance. */
    public Weather playRandomCard() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Gives the player the life preservers on the cards in hand. A half left over is lost. */
    public void calcLifePreservers() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Takes a life preserver, or eliminates a player who has none. */
    public void decreaseLifePreservers() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Prints a human's hand on one line, as in 31(o) 19(u) 54(.), and nothing for a computer player. */
    public void printHand() {
        throw new UnsupportedOperationException("TODO");
    }
}
