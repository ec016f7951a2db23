public class Weather {
    private static final int NO_LIFE_PRESERVER = 0, HALF_LIFE_PRESERVER = 1, FULL_LIFE_PRESERVER = 2;
    private final int lifePreserver;
    private final int value;

    public Weather(int value) {
        this.value = value;
        int fifth = (value - 1) / 12;
        lifePreserver = fifth == 2 ? FULL_LIFE_PRESERVER : fifth % 2 == 1 ? HALF_LIFE_PRESERVER : NO_LIFE_PRESERVER;
    }

    public int getValue() { return value; }
    public int getLifePreserver() { return lifePreserver; }
}
