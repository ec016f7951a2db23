// Replace each TODO. You may add private methods, but no class, field or public method.
/** A weather card: a number from 1 to 60, worth no, half a or a whole life preserver. */
public class Weather {
    // Life preservers are counted in halves.
    private static final int NO_LIFE_PRESERVER = 0;
    private static final int HALF_LIFE_PRESERVER = 1;
    private static final int FULL_LIFE_PRESERVER = 2;

    private final int lifePreserver;
    private final int value;

    /** 25 to 36 are worth a whole life preserver, 13 to 24 and 37 to 48 a half, and the others none. */
    public Weather(int value) {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns the number. */
    public int getValue() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Returns what the card is worth, in halves. */
    public int getLifePreserver() {
        throw new UnsupportedOperationException("TODO");
    }

    /** Optional: the number and its mark, as in 31(o), 19(u) and 54(.). */
    public String toString() {
        throw new UnsupportedOperationException("TODO");
    }
}
