import java.util.*;

public class YleisimmatSanat2 {
    public List<String> yleisetSanat(List<String> sanat) {
        return sanat.stream().distinct().limit(3).toList();
    }
}
