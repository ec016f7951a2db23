import java.util.*;
import java.util.stream.*;

public class YleisimmatSanat1 implements ToistonTunnistin {
    @Override
    public List<String> yleisetSanat(List<String> sanat) {
        return sanat.stream().collect(Collectors.groupingBy(s -> s, Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed()
                        .thenComparing(e -> e.getKey().length())
                        .thenComparing(Map.Entry.comparingByKey(Comparator.reverseOrder())))
                .limit(3).map(Map.Entry::getKey).toList();
    }
}
