package laatikot;

import java.util.ArrayList;
import java.util.List;

/** A box that takes items as long as their total weight stays within a limit. */
public class MaksimipainollinenLaatikko extends Laatikko {

    // A list, since a set would keep only one of the items that share a name.
    private final List<Tavara> tavarat = new ArrayList<>();
    private final int maksimipaino;

    public MaksimipainollinenLaatikko(int maksimipaino) {
        this.maksimipaino = maksimipaino;
    }

    @Override
    public void lisaa(Tavara tavara) {
        if (tavara.getPaino() <= maksimipaino - yhteispaino()) {
            tavarat.add(tavara);
        }
    }

    @Override
    public boolean onkoLaatikossa(Tavara tavara) {
        return tavarat.contains(tavara);
    }

    private int yhteispaino() {
        return tavarat.stream().mapToInt(Tavara::getPaino).sum();
    }
}
