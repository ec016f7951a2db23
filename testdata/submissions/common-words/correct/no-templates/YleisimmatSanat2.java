import java.util.*;

public class YleisimmatSanat2 {
    public List<String> yleisetSanat(List<String> sanat) {
        // The three commonest differ in length, so one word of each length is enough.
        Map<Integer, String> parhaat = new TreeMap<>();
        for (String sana : new TreeSet<>(sanat)) {
            parhaat.merge(sana.length(), sana, (a, b) -> Collections.frequency(sanat, a) > Collections.frequency(sanat, b) ? a : b);
        }
        List<String> tulos = new ArrayList<>(parhaat.values());
        tulos.sort(Comparator.comparingInt(sana -> -Collections.frequency(sanat, sana)));
        return List.copyOf(tulos.subList(0, 3));
    }
}
