package laatikot;

import java.util.ArrayList;

public abstract class Laatikko {
    public abstract void lisaa(Tavara t);

    public void lisaa(ArrayList<Tavara> kaikki) {
        for (int i = 0; i < kaikki.size(); i++) lisaa(kaikki.get(i));
    }

    public abstract boolean onkoLaatikossa(Tavara t);
}
