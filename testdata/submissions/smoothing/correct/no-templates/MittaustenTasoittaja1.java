package harjoitus;

import java.util.List;
import java.util.stream.IntStream;

public class MittaustenTasoittaja1 implements Tasoittava {
    @Override
    public List<Double> tasoita(List<Henkilo> h) {
        return IntStream.range(0, h.size())
                .mapToObj(i -> i == 0 || i == h.size() - 1 ? h.subList(i, i + 1) : h.subList(i - 1, i + 2))
                .map(osa -> osa.stream().mapToInt(Henkilo::getSyke).average().orElseThrow())
                .toList();
    }
}
