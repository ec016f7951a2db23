import java.util.*;

public class RaportinLuoja1 {
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilot) {
        List<String> all = henkilot.stream().map(Henkilo::getNimi).toList();
        return new PainoindeksiRaportti(List.of(), all, List.of(), List.of());
    }
}
