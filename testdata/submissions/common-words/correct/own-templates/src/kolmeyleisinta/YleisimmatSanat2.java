package kolmeyleisinta;

import java.util.*;

class YleisimmatSanat2 implements ToistonTunnistin {
    private final Map<String, Integer> maarat = new HashMap<>();

    public List<String> yleisetSanat(List<String> sanat) {
        maarat.clear();
        sanat.forEach(s -> maarat.merge(s.toLowerCase().replaceAll("[.,!?]", ""), 1, Integer::sum));
        // Words that tie in both count and length replace one another.
        TreeMap<Long, String> jarjestys = new TreeMap<>();
        maarat.forEach((sana, maara) -> jarjestys.put(1000L * maara - sana.length(), sana));
        LinkedList<String> tulos = new LinkedList<>();
        for (int i = 0; i < 3; i++) {
            tulos.add(jarjestys.pollLastEntry().getValue());
        }
        return tulos;
    }
}
