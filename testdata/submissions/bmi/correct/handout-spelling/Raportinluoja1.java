import java.util.*;
import java.util.stream.*;

public class Raportinluoja1 {
    enum Luokka { ALI, NORMAALI, YLI, MERKITTAVA }

    static Luokka luokka(Henkilo h) {
        double i = h.getPaino() / Math.pow(h.getPituus(), 2);
        return i < 18.5 ? Luokka.ALI : i < 25 ? Luokka.NORMAALI : i < 30 ? Luokka.YLI : Luokka.MERKITTAVA;
    }

    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        Map<Luokka, List<String>> m = henkilotiedot.stream().collect(
                Collectors.groupingBy(Raportinluoja1::luokka, Collectors.mapping(Henkilo::getNimi, Collectors.toUnmodifiableList())));
        return new PainoindeksiRaportti(m.getOrDefault(Luokka.ALI, List.of()), m.getOrDefault(Luokka.NORMAALI, List.of()),
                m.getOrDefault(Luokka.YLI, List.of()), m.getOrDefault(Luokka.MERKITTAVA, List.of()));
    }
}
