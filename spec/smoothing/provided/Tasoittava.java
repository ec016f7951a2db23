import java.util.List;

/** Smooths the pulses of a list of people. */
public interface Tasoittava {
    List<Double> tasoita(List<Henkilo> henkilotiedot);
}
