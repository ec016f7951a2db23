import java.util.*;
import java.util.stream.*;

public class MittausRaportoija2 {
    private static class Paiva extends SuurinTaajuusRaportti {
        Paiva(List<Double> data) {
            super(data.get(0).intValue(), data.stream().skip(1).takeWhile(x -> x <= 500).max(Double::compare).get());
        }
    }

    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> data, int kuukausi) {
        String malli = String.format(Locale.ROOT, "[0-9]{4}%02d[0-9]{2}", kuukausi);
        return IntStream.range(0, data.size())
                .filter(i -> Integer.toString(data.get(i).intValue()).matches(malli))
                .mapToObj(i -> new Paiva(data.subList(i, data.size())))
                .sorted(Comparator.comparing(Paiva::getSuurinArvo))
                .collect(Collectors.toUnmodifiableList());
    }
}
