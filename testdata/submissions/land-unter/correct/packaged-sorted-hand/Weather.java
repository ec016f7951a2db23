package game;

public class Weather {
    private static final int NO_LIFE_PRESERVER = 0, HALF_LIFE_PRESERVER = 1, FULL_LIFE_PRESERVER = 2;
    private final int lifePreserver;
    private final int value;

    public Weather(int value) {
        this.value = value;
        if (value <= 12 || value >= 49) lifePreserver = NO_LIFE_PRESERVER;
        else if (value <= 24 || value >= 37) lifePreserver = HALF_LIFE_PRESERVER;
        else lifePreserver = FULL_LIFE_PRESERVER;
    }

    public int getValue() { return value; }
    public int getLifePreserver() { return lifePreserver; }
    public String toString() { return "card " + value; }
}
