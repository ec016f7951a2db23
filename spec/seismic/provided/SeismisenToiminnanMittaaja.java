import java.util.List;

/** Finds the largest reading of each day of a month, where 1 is January. */
public interface SeismisenToiminnanMittaaja {
    List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> mittausData, int kuukausi);
}
