import java.util.*;

public class MittausRaportoija2 {
    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> data, int kuukausi) {
        return List.of(new SuurinTaajuusRaportti(data.get(0).intValue(), data.get(1)));
    }
}
