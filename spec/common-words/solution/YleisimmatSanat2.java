import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** Picks the best of the remaining words three times, without sorting. */
public class YleisimmatSanat2 implements ToistonTunnistin {
    private static final int WANTED = 3;

    @Override
    public List<String> yleisetSanat(List<String> sanat) {
        List<String> words = new ArrayList<>(new HashSet<>(sanat));
        List<String> commonest = new ArrayList<>();
        while (commonest.size() < WANTED) {
            String best = null;
            for (String word : words) {
                if (best == null || beats(word, best, sanat)) {
                    best = word;
                }
            }
            words.remove(best);
            commonest.add(best);
        }
        return commonest;
    }

    /** The commoner word wins, and of equally common ones the shorter. */
    private static boolean beats(String word, String other, List<String> text) {
        int count = Collections.frequency(text, word);
        int otherCount = Collections.frequency(text, other);
        return count > otherCount || (count == otherCount && word.length() < other.length());
    }
}
