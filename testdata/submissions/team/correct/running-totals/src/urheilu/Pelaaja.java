package urheilu;

public class Pelaaja {
    private String nimi;
    private int maalit;

    public Pelaaja(String n) { nimi = n; }

    public Pelaaja(String n, int m) {
        nimi = n;
        maalit = m;
    }

    public String getNimi() { return nimi; }

    public int getMaalit() { return maalit; }

    public String toString() { return getNimi() + ", maaleja " + getMaalit(); }
}
