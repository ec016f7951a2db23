import java.util.LinkedList;
import java.util.stream.Collectors;

public class Joukkue {
    final LinkedList<Pelaaja> jasenet = new LinkedList<>();
    String nimi;
    int raja = 16;

    Joukkue(String nimi) { this.nimi = nimi; }

    String getNimi() { return nimi; }

    String haeNimi() { return nimi; }

    boolean lisaaPelaaja(Pelaaja p) {
        if (jasenet.size() >= raja) {
            System.out.println("Joukkue on täynnä");
            return false;
        }
        return !jasenet.contains(p) && jasenet.add(p);
    }

    void tulostaPelaajat() {
        System.out.print(jasenet.isEmpty() ? "Ei pelaajia" : jasenet.stream().map(Pelaaja::toString).collect(Collectors.joining("\r\n")));
    }

    void setMaksimikoko(int uusi) {
        if (uusi < 0) throw new IllegalArgumentException();
        raja = uusi;
        while (jasenet.size() > raja) jasenet.removeLast();
    }

    Integer getPelaajienLukumaara() { return jasenet.size(); }

    long yhteismaalit() {
        System.out.println("lasketaan " + jasenet);
        return jasenet.stream().mapToLong(Pelaaja::getMaalit).sum();
    }
}
