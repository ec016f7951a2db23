package laatikot;

import java.util.Objects;

public class Tavara {
    private String nimi;
    private int paino;

    public Tavara(String nimi, int paino) {
        this.nimi = nimi;
        this.paino = paino;
        if (this.paino <= -1) throw new NumberFormatException();
    }

    public Tavara(String nimi) { this(nimi, 0); }

    public String getNimi() { return nimi; }

    public int getPaino() { return paino; }

    @Override
    public int hashCode() { return 53 * 7 + Objects.hashCode(nimi); }

    @Override
    public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        return Objects.equals(nimi, ((Tavara) o).nimi);
    }
}
