package joukkueet;

import java.util.ArrayList;
import java.util.List;

/** A named team with room for a limited number of players. */
public class Joukkue {

    private static final int OLETUSKOKO = 16;

    private final String nimi;
    private final List<Pelaaja> pelaajat;
    private int maksimikoko;

    public Joukkue(String nimi) {
        this.nimi = nimi;
        this.pelaajat = new ArrayList<>();
        this.maksimikoko = OLETUSKOKO;
    }

    public String getNimi() {
        return nimi;
    }

    /** Adds the player if there is room, and otherwise does nothing. */
    public void lisaaPelaaja(Pelaaja pelaaja) {
        // Not a test for equality: the limit may have been lowered below the size.
        if (pelaajat.size() < maksimikoko) {
            pelaajat.add(pelaaja);
        }
    }

    /** Prints the players in the order that they were added. */
    public void tulostaPelaajat() {
        for (Pelaaja pelaaja : pelaajat) {
            System.out.println(pelaaja);
        }
    }

    /** Changes the limit. Those who are already in the team stay. */
    public void setMaksimikoko(int maksimikoko) {
        this.maksimikoko = maksimikoko;
    }

    public int getPelaajienLukumaara() {
        return pelaajat.size();
    }

    /** Returns the goals of all the players together. */
    public int yhteismaalit() {
        int summa = 0;
        for (Pelaaja pelaaja : pelaajat) {
            summa += pelaaja.getMaalit();
        }
        return summa;
    }
}
