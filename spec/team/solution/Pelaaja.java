package joukkueet;

/** A player, with the number of goals that they have scored. */
public class Pelaaja {

    private final String nimi;
    private final int maalit;

    /** Creates a player who has not scored yet. */
    public Pelaaja(String nimi) {
        this(nimi, 0);
    }

    public Pelaaja(String nimi, int maalit) {
        this.nimi = nimi;
        this.maalit = maalit;
    }

    public String getNimi() {
        return nimi;
    }

    public int getMaalit() {
        return maalit;
    }

    @Override
    public String toString() {
        return nimi + ", maaleja " + maalit;
    }
}
