import java.util.*;

public class MittaustenTasoittaja1 {
    public List<Double> tasoita(List<Henkilo> henkilot) {
        return henkilot.stream().map(h -> (double) h.getSyke()).toList();
    }
}
