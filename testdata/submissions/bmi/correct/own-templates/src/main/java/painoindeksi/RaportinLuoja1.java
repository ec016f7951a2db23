package painoindeksi;

import java.util.List;
import javafx.util.Pair;

public class RaportinLuoja1 implements Raportoiva {
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot) {
        PainoindeksiRaportti r = new PainoindeksiRaportti();
        while (!henkilotiedot.isEmpty()) {
            Henkilo h = henkilotiedot.remove(henkilotiedot.size() - 1);
            System.out.println("käsitellään " + h.getNimi());
            if (h.indeksi() >= 30) r.getMerkittavastiYlipainoiset().add(h.getNimi());
            else if (h.indeksi() >= 25) r.getYlipainoiset().add(h.getNimi());
            else if (h.indeksi() >= 18.5) r.getNormaalipainoiset().add(h.getNimi());
            else r.getAlipainoiset().add(h.getNimi());
        }
        return r;
    }
}
