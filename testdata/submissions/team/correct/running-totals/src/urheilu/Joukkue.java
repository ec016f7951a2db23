package urheilu;

import java.util.ArrayList;
import javafx.scene.Group;

public class Joukkue {
    private ArrayList<Pelaaja> lista = new ArrayList<Pelaaja>();
    private String nimi;
    private int vapaita, maalit;

    public Joukkue(String n) {
        nimi = n;
        vapaita = 16;
    }

    public String getNimi() { return nimi; }

    public void lisaaPelaaja(Pelaaja p) {
        if (vapaita <= 0) return;
        vapaita--;
        maalit += p.getMaalit();
        lista.add(p);
    }

    public void tulostaPelaajat() {
        for (int i = 0; i < lista.size(); i++) {
            System.out.println(lista.get(i).getNimi() + ", maaleja " + lista.get(i).getMaalit() + " ");
        }
        System.out.println();
    }

    public void setMaksimikoko(int koko) { vapaita = koko - lista.size(); }

    public int getPelaajienLukumaara() { return lista.size(); }

    public int yhteismaalit() { return maalit; }
}
