package laatikot;

import java.util.Collection;

/** Something that items can be put in. Each kind of box decides what it keeps. */
public abstract class Laatikko {

    public abstract void lisaa(Tavara tavara);

    /** Offers the items to the box one at a time. */
    public void lisaa(Collection<Tavara> tavarat) {
        tavarat.forEach(this::lisaa);
    }

    public abstract boolean onkoLaatikossa(Tavara tavara);
}
