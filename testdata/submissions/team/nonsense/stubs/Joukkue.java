public class Joukkue {
    public Joukkue(String nimi) {}
    public String getNimi() { return null; }
    public void lisaaPelaaja(Pelaaja pelaaja) {}
    public void tulostaPelaajat() {}
    public void setMaksimikoko(int maksimikoko) {}
    public int getPelaajienLukumaara() { return 0; }
    public int yhteismaalit() { return 0; }
}

class Pelaaja {
    Pelaaja(String nimi) {}
    Pelaaja(String nimi, int maalit) {}
    String getNimi() { return null; }
    int getMaalit() { return 0; }
    public String toString() { return ""; }
}
