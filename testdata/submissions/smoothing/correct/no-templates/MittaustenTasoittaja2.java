package harjoitus;

import java.util.Arrays;
import java.util.List;

public class MittaustenTasoittaja2 {
    public List<Double> tasoita(List<Henkilo> h) {
        if (h.isEmpty()) {
            return null;
        }
        Double[] tulos = new Double[h.size()];
        for (int i = tulos.length - 1; i >= 0; i--) {
            float arvo = h.get(i).getSyke();
            if (i > 0 && i + 1 < tulos.length) {
                arvo = arvo / 3 + h.get(i - 1).getSyke() / 3f + h.get(i + 1).getSyke() / 3f;
            }
            tulos[i] = (double) arvo;
        }
        return Arrays.asList(tulos);
    }
}
