import java.util.*;

public class YleisimmatSanat1 {
    public List<String> yleisetSanat(List<String> sanat) {
        return sanat;
    }
}
