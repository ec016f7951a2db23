// Model-written. Played cards leave holes, and printing sorts the hand.
package game;

import java.util.*;

public class Player {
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

    public Player(String name) { this.name = name; isHuman = true; }
    public Player() { name = "AI " + (aiCount += 1); }

    public void resetForNewRound() {
        for (int i = 0; i < HAND_SIZE; i++) cards[i] = null;
        tideLevel = remainingLifePreservers = 0;
        eliminated = false;
    }

    public void addCard(Weather c) {
        int count = getCardCount();
        for (int i = 0; i < count; i++) {
            int from = slot(i);
            Weather w = cards[from];
            cards[from] = null;
            cards[i] = w;
        }
        cards[count] = c;
    }

    private int slot(int position) {
        int i = -1;
        while (position >= 0) if (cards[++i] != null) position--;
        return i;
    }

    public int getCardCount() {
        int n = HAND_SIZE;
        for (Weather w : cards) if (w == null) n--;
        return n;
    }

    public Weather playCard(int index) {
        int i = slot(index);
        Weather w = cards[i];
        cards[i] = null;
        return w;
    }

    public Weather playRandomCard() { return playCard((int) (Math.random() * getCardCount())); }

    public void calcLifePreservers() {
        remainingLifePreservers = 0;
        for (Weather w : cards) if (w != null) remainingLifePreservers += w.getLifePreserver();
        remainingLifePreservers >>= 1;
    }

    public void decreaseLifePreservers() {
        if (remainingLifePreservers > 0) remainingLifePreservers -= 1;
        else eliminated = true;
    }

    public void printHand() {
        if (!isHuman) return;
        String line = "";
        for (int i = 0; i < getCardCount(); i++) {
            for (int j = i + 1; j < getCardCount(); j++) {
                int a = slot(i), b = slot(j);
                if (cards[b].getValue() < cards[a].getValue()) {
                    Weather w = cards[a];
                    cards[a] = cards[b];
                    cards[b] = w;
                }
            }
            Weather w = cards[slot(i)];
            line += w.getValue() + new String[] {"(.) ", "(u) ", "(o) "}[w.getLifePreserver()];
        }
        System.out.println(line.trim());
    }
}
