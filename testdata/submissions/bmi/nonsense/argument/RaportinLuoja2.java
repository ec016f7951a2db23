import java.util.*;

public class RaportinLuoja2 {
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilot) {
        List<String> all = henkilot.stream().map(Henkilo::getNimi).toList();
        return new PainoindeksiRaportti(all, all, all, all);
    }
}
