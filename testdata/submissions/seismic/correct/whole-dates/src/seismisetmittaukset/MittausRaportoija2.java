package seismisetmittaukset;

import java.util.*;

class MittausRaportoija2 implements SeismisenToiminnanMittaaja {
    private final Map<Integer, SuurinTaajuusRaportti> paivat = new HashMap<>();

    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> mittausData, int kuukausi) {
        paivat.clear();
        double suurin = -1;
        for (int i = mittausData.size() - 1; i >= 0; i--) {
            int luku = mittausData.get(i).intValue();
            if (luku < 10000000) {
                suurin = Math.max(suurin, mittausData.get(i));
                continue;
            }
            if (luku % 10000 / 100 == kuukausi) {
                paivat.put(luku, new SuurinTaajuusRaportti(luku, suurin));
            }
            suurin = -1;
        }
        return new Vector<>(paivat.values());
    }
}
