package kolmeyleisinta;

import java.util.*;
import javafx.util.Pair;

class YleisimmatSanat1 implements ToistonTunnistin {
    YleisimmatSanat1() {
    }

    public List<String> yleisetSanat(List<String> sanat) {
        Collections.sort(sanat);
        PriorityQueue<Sana> jono = new PriorityQueue<>();
        while (!sanat.isEmpty()) {
            String sana = sanat.get(0);
            List<String> samat = sanat.subList(0, sanat.lastIndexOf(sana) + 1);
            jono.add(new Sana(sana, samat.size()));
            samat.clear();
        }
        System.out.println(jono);
        return Arrays.asList(jono.poll().teksti(), jono.poll().teksti(), jono.poll().teksti());
    }
}
