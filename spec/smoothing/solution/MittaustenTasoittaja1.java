import java.util.ArrayList;
import java.util.List;

/** Builds the result one value at a time, treating the two ends apart. */
public class MittaustenTasoittaja1 implements Tasoittava {
    @Override
    public List<Double> tasoita(List<Henkilo> henkilotiedot) {
        List<Double> smoothed = new ArrayList<>();
        for (int i = 0; i < henkilotiedot.size(); i++) {
            double pulse = henkilotiedot.get(i).getSyke();
            if (i == 0 || i == henkilotiedot.size() - 1) {
                // An end has only one neighbour, and stays as it is.
                smoothed.add(pulse);
            } else {
                double before = henkilotiedot.get(i - 1).getSyke();
                double after = henkilotiedot.get(i + 1).getSyke();
                smoothed.add((before + pulse + after) / 3);
            }
        }
        return smoothed;
    }
}
