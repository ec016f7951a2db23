package laatikot;

import java.util.HashSet;
import java.util.Set;

public class YhdenTavaranLaatikko extends Laatikko {
    private final Set<Tavara> sisalto = new HashSet<>();

    public void lisaa(Tavara t) {
        if (sisalto.isEmpty()) sisalto.add(t);
    }

    public boolean onkoLaatikossa(Tavara t) { return sisalto.contains(t); }
}
