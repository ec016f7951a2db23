record Pelaaja(String nimi, int maalit) {
    Pelaaja(String nimi) { this(nimi, 0); }

    String getNimi() { return nimi; }

    int getMaalit() { return maalit; }

    @Override
    public String toString() { return String.format("%s, maaleja %d", nimi, maalit); }
}
