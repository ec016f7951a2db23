import java.util.*;

public class MittaustenTasoittaja2 {
    public List<Double> tasoita(List<Henkilo> henkilot) {
        return Collections.nCopies(henkilot.size(), (double) henkilot.get(2).getSyke());
    }
}
