package laatikot;

import java.util.*;
import javafx.util.Pair;

class MaksimipainollinenLaatikko extends Laatikko {
    final Map<String, Long> painot = new TreeMap<>();
    final long raja;

    MaksimipainollinenLaatikko(int raja) { this.raja = raja; }

    public void lisaa(Tavara t) {
        if (painot.values().stream().reduce((long) t.getPaino(), Long::sum) <= raja) painot.merge(t.getNimi(), (long) t.getPaino(), Long::sum);
    }

    public boolean onkoLaatikossa(Tavara t) { return painot.containsKey(t.getNimi()); }
}

class YhdenTavaranLaatikko extends Laatikko {
    Optional<String> nimi = Optional.empty();

    public void lisaa(Tavara t) { nimi = nimi.or(() -> Optional.of(t.getNimi())); }

    public boolean onkoLaatikossa(Tavara t) { return nimi.filter(t.getNimi()::equals).isPresent(); }
}

class HukkaavaLaatikko extends Laatikko {
    final List<Tavara> hukatut = new ArrayList<>();

    public void lisaa(Tavara t) { hukatut.add(t); }

    public boolean onkoLaatikossa(Tavara t) { return false; }
}
