// Model-written. The hand is as long as its cards, and a player who is out plays null.
import java.util.ArrayList;
import java.util.Random;

public final class Player {
    private static int aiCount = 0;
    private static final int HAND_SIZE = 12;
    private Weather[] cards = new Weather[HAND_SIZE];
    private int remainingLifePreservers, tideLevel, score;
    private boolean eliminated, isHuman;
    private String name;

    public String getName() { return name; }
    public boolean isHuman() { return isHuman; }
    public int getTideLevel() { return tideLevel; }
    public int getLifePreservers() { return remainingLifePreservers; }
    public boolean isEliminated() { return eliminated; }
    public int getScore() { return score; }
    public void setTideLevel(int tideLevel) { this.tideLevel = tideLevel; }
    public void setScore(int score) { this.score = score; }

    public Player(String name) {
        this.name = name;
        isHuman = true;
        resetForNewRound();
    }

    public Player() {
        this("AI " + ++aiCount);
        isHuman = false;
    }

    public void resetForNewRound() {
        cards = new Weather[0];
        setTideLevel(0);
        calcLifePreservers();
        eliminated = false;
    }

    public void addCard(Weather c) {
        Weather[] more = new Weather[cards.length + 1];
        System.arraycopy(cards, 0, more, 0, cards.length);
        more[cards.length] = c;
        cards = more;
    }

    public int getCardCount() { return cards.length; }

    public Weather playCard(int index) {
        if (eliminated || index < 0 || index >= cards.length) return null;
        Weather[] old = cards;
        cards = new Weather[0];
        for (int i = 0; i < old.length; i++) if (i != index) addCard(old[i]);
        return old[index];
    }

    public Weather playRandomCard() { return playCard(new Random().nextInt(cards.length)); }

    public void calcLifePreservers() {
        double sum = 0;
        for (Weather w : cards) sum += w.getLifePreserver() * 0.5;
        remainingLifePreservers = (int) sum;
    }

    public void decreaseLifePreservers() {
        eliminated = remainingLifePreservers < 1;
        remainingLifePreservers = Math.max(0, remainingLifePreservers - 1);
    }

    public void printHand() {
        if (isHuman) for (Weather w : cards) System.out.printf("%d(%c)  ", w.getValue(), ".uo".charAt(w.getLifePreserver()));
        System.out.println();
    }
}
