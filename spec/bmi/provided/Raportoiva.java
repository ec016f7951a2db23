import java.util.List;

/** Sorts people's names into classes by body mass index. */
public interface Raportoiva {
    PainoindeksiRaportti painoindeksiRaportti(List<Henkilo> henkilotiedot);
}
