import java.util.*;

public class MittausRaportoija1 {
    public List<SuurinTaajuusRaportti> paivittaisetMaksimit(List<Double> data, int kuukausi) {
        return new ArrayList<>();
    }
}
