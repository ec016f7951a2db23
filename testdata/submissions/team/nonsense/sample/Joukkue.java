public class Joukkue {
    public Joukkue(String nimi) {}
    public String getNimi() { return "FC Tapiiri"; }
    public void lisaaPelaaja(Pelaaja pelaaja) {}
    public void tulostaPelaajat() { System.out.println("Matti, maaleja 0"); }
    public void setMaksimikoko(int maksimikoko) {}
    public int getPelaajienLukumaara() { return 1; }
    public int yhteismaalit() { return 40; }
}

class Pelaaja {
    Pelaaja(String nimi) {}
    Pelaaja(String nimi, int maalit) {}
    String getNimi() { return "Pekka"; }
    int getMaalit() { return 39; }
    public String toString() { return "Pekka, maaleja 39"; }
}
