package painoindeksi;

import java.util.*;

class RaportinLuoja2 implements Raportoiva {
    private final TreeMap<Float, List<String>> luokat = new TreeMap<>();

    RaportinLuoja2() {
    }

    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        if (henkilotiedot.isEmpty()) {
            return null;
        }
        for (float raja : new float[] {0, 18.5f, 25, 30}) {
            luokat.put(raja, new ArrayList<>());
        }
        henkilotiedot.sort(Comparator.comparing(Henkilo::getNimi));
        henkilotiedot.forEach(h -> luokat.floorEntry((float) h.indeksi()).getValue().add(h.getNimi()));
        return new PainoindeksiRaportti(luokat.get(0f), luokat.get(18.5f), luokat.get(25f), luokat.get(30f));
    }
}
