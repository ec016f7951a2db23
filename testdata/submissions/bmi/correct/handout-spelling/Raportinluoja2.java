import java.util.*;

public class Raportinluoja2 implements Raportoiva {
    @Override
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        List<List<String>> listat = List.of(new Stack<>(), new Stack<>(), new Stack<>(), new Stack<>());
        for (Henkilo h : henkilotiedot) {
            int luokka = 0;
            for (double raja : new double[] {18.5, 25, 30}) {
                if (h.getPaino() >= raja * h.getPituus() * h.getPituus()) {
                    luokka++;
                }
            }
            listat.get(luokka).add(0, h.getNimi());
        }
        return new PainoindeksiRaportti(listat.get(0), listat.get(1), listat.get(2), listat.get(3)) {
        };
    }
}
