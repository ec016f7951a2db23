import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

public class MittausRaportoija1 implements SeismisenToiminnanMittaaja {
    @Override
    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> mittausData, int kuukausi) {
        double[][] suurimmat = new double[13][32];
        Arrays.stream(suurimmat).forEach(rivi -> Arrays.fill(rivi, -1));
        int kk = 0, pv = 0;
        for (double arvo : mittausData) {
            if (arvo > 1000) {
                kk = (int) (arvo % 10000 / 100);
                pv = (int) (arvo % 100);
            } else if (arvo > suurimmat[kk][pv]) {
                suurimmat[kk][pv] = arvo;
            }
        }
        return IntStream.rangeClosed(1, 31).filter(p -> suurimmat[kuukausi][p] >= 0)
                .mapToObj(p -> new SuurinTaajuusRaportti(p, suurimmat[kuukausi][p])).toList();
    }
}
