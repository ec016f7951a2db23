package laatikot;

/** An item with a name and a weight. Part 1 of the exercise adds to this class. */
public class Tavara {

    private final String nimi;
    private final int paino;

    public Tavara(String nimi, int paino) {
        this.nimi = nimi;
        this.paino = paino;
    }

    /** Creates an item that weighs nothing. */
    public Tavara(String nimi) {
        this(nimi, 0);
    }

    public String getNimi() {
        return nimi;
    }

    public int getPaino() {
        return paino;
    }
}
