package mittaustentasoitus;

import java.util.*;
import javafx.scene.chart.XYChart;

class MittaustenTasoittaja2 implements Tasoittava {
    private final List<Double> tulos = new ArrayList<>();

    public List<Double> tasoita(List<Henkilo> henkilotiedot) {
        tulos.clear();
        Deque<Integer> ikkuna = new ArrayDeque<>();
        for (Henkilo h : henkilotiedot) {
            tulos.add(h.sykeLiukulukuna());
            ikkuna.addLast(h.getSyke());
            if (ikkuna.size() == 3) {
                int summa = ikkuna.stream().reduce(0, Integer::sum);
                tulos.set(tulos.size() - 2, summa * 100 / 3 / 100.0);
                ikkuna.removeFirst();
            }
        }
        return tulos;
    }
}
