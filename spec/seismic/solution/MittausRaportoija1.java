import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the data once, remembering the latest date and each day's largest reading so far. */
public class MittausRaportoija1 implements SeismisenToiminnanMittaaja {
    private static final double LARGEST_READING = 500;

    @Override
    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> mittausData, int kuukausi) {
        Map<Integer, Double> maxima = new TreeMap<>();
        int date = 0;
        for (double value : mittausData) {
            if (isDate(value)) {
                date = (int) value;
            } else if (month(date) == kuukausi) {
                maxima.merge(date, value, Math::max);
            }
        }

        List<SuurinTaajuusRaportti> reports = new ArrayList<>();
        maxima.forEach((when, largest) -> reports.add(new SuurinTaajuusRaportti(day(when), largest)));
        return reports;
    }

    private static boolean isDate(double value) {
        return value > LARGEST_READING;
    }

    /** A date's digits are yyyymmdd. */
    private static int month(int date) {
        return date / 100 % 100;
    }

    private static int day(int date) {
        return date % 100;
    }
}
