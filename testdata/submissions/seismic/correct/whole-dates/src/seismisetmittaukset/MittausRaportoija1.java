package seismisetmittaukset;

import java.util.*;
import javafx.util.Pair;

class MittausRaportoija1 implements SeismisenToiminnanMittaaja {
    MittausRaportoija1() {
    }

    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> mittausData, int kuukausi) {
        LinkedList<SuurinTaajuusRaportti> tulos = new LinkedList<>();
        tulos.push(new SuurinTaajuusRaportti(mittausData.remove(0).intValue(), Double.MIN_VALUE));
        while (!mittausData.isEmpty()) {
            Double arvo = mittausData.remove(0);
            if (String.valueOf(arvo.longValue()).length() == 8) {
                System.out.println("päivä " + arvo);
                tulos.push(new SuurinTaajuusRaportti(arvo.intValue(), Double.MIN_VALUE));
            } else {
                tulos.peek().tarjoa(arvo);
            }
        }
        tulos.removeIf(r -> Integer.parseInt(("" + r.getPaiva()).substring(4, 6)) != kuukausi);
        return tulos;
    }
}
