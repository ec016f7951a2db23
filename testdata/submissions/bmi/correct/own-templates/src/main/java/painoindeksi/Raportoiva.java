package painoindeksi;

import java.util.List;

interface Raportoiva {
    PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot);
}
