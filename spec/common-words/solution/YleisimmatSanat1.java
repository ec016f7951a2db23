import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts every word in a map, and sorts the words by their counts. */
public class YleisimmatSanat1 implements ToistonTunnistin {
    private static final int WANTED = 3;

    @Override
    public List<String> yleisetSanat(List<String> sanat) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : sanat) {
            counts.merge(word, 1, Integer::sum);
        }

        // All words are sorted before any is cut off, since length may also decide the third place.
        List<String> words = new ArrayList<>(counts.keySet());
        Comparator<String> byCount = Comparator.comparing(counts::get);
        words.sort(byCount.reversed().thenComparing(String::length));
        return words.subList(0, WANTED);
    }
}
