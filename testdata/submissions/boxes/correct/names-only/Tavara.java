package laatikot;

public record Tavara(String getNimi, int getPaino) {
    public Tavara {
        if (getPaino < 0) throw new IllegalArgumentException("paino " + getPaino);
    }

    public Tavara(String nimi) { this(nimi, 0); }

    @Override
    public boolean equals(Object o) { return o instanceof Tavara t && t.getNimi.equalsIgnoreCase(getNimi); }

    @Override
    public int hashCode() { return 1; }
}
