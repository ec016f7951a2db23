import java.util.List;
import java.util.stream.Collectors;

/** Makes each list by filtering the people for one range of the index. */
public class RaportinLuoja2 implements Raportoiva {
    private static final double NORMAL_FROM = 18.5;
    private static final double OVERWEIGHT_FROM = 25;
    private static final double OBESE_FROM = 30;

    @Override
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        List<String> underweight = names(henkilotiedot, Double.NEGATIVE_INFINITY, NORMAL_FROM);
        List<String> normal = names(henkilotiedot, NORMAL_FROM, OVERWEIGHT_FROM);
        List<String> overweight = names(henkilotiedot, OVERWEIGHT_FROM, OBESE_FROM);
        List<String> obese = names(henkilotiedot, OBESE_FROM, Double.POSITIVE_INFINITY);
        return new PainoindeksiRaportti(underweight, normal, overweight, obese);
    }

    /** A range holds its lower limit but not its upper one, so no two ranges overlap. */
    private static List<String> names(List<Henkilo> people, double from, double below) {
        return people.stream()
                .filter(person -> index(person) >= from && index(person) < below)
                .map(Henkilo::getNimi)
                .collect(Collectors.toList());
    }

    private static double index(Henkilo person) {
        return person.getPaino() / (person.getPituus() * person.getPituus());
    }
}
