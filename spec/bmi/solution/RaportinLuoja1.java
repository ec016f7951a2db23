import java.util.ArrayList;
import java.util.List;

/** Goes through the people once, and chooses a list for each. */
public class RaportinLuoja1 implements Raportoiva {
    private static final double NORMAL_FROM = 18.5;
    private static final double OVERWEIGHT_FROM = 25;
    private static final double OBESE_FROM = 30;

    @Override
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        List<String> underweight = new ArrayList<>();
        List<String> normal = new ArrayList<>();
        List<String> overweight = new ArrayList<>();
        List<String> obese = new ArrayList<>();

        for (Henkilo person : henkilotiedot) {
            double index = person.getPaino() / (person.getPituus() * person.getPituus());
            // Each branch is reached only if the limits above it were not met.
            if (index < NORMAL_FROM) {
                underweight.add(person.getNimi());
            } else if (index < OVERWEIGHT_FROM) {
                normal.add(person.getNimi());
            } else if (index < OBESE_FROM) {
                overweight.add(person.getNimi());
            } else {
                obese.add(person.getNimi());
            }
        }
        return new PainoindeksiRaportti(underweight, normal, overweight, obese);
    }
}
