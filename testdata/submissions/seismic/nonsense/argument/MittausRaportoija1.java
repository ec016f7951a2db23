import java.util.*;

public class MittausRaportoija1 {
    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> data, int kuukausi) {
        return data.stream().map(value -> new SuurinTaajuusRaportti(kuukausi, value)).toList();
    }
}
