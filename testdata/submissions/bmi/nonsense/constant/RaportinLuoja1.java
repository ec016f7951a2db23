import java.util.*;

public class RaportinLuoja1 {
    public PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilot) {
        return new PainoindeksiRaportti(List.of(), List.of(), List.of(), List.of());
    }
}
