import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Copies the pulses, and slides a window over them to overwrite all but the ends. */
public class MittaustenTasoittaja2 implements Tasoittava {
    @Override
    public List<Double> tasoita(List<Henkilo> henkilotiedot) {
        List<Double> pulses = henkilotiedot.stream()
                .map(person -> (double) person.getSyke())
                .collect(Collectors.toList());

        // The means go into a copy, so that every window sees original values.
        List<Double> smoothed = new ArrayList<>(pulses);
        for (int i = 1; i < pulses.size() - 1; i++) {
            smoothed.set(i, mean(pulses.subList(i - 1, i + 2)));
        }
        return smoothed;
    }

    private static double mean(List<Double> window) {
        return window.stream().mapToDouble(Double::doubleValue).sum() / window.size();
    }
}
