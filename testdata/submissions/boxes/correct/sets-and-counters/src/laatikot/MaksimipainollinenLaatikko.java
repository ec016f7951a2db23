package laatikot;

import java.util.HashSet;

public class MaksimipainollinenLaatikko extends Laatikko {
    protected HashSet<Tavara> sisalto = new HashSet<>();
    private int tilaa;

    public MaksimipainollinenLaatikko(int maksimipaino) {
        if (maksimipaino < 0) throw new IllegalArgumentException();
        tilaa = maksimipaino;
    }

    public void lisaa(Tavara t) {
        if (t.getPaino() > tilaa) return;
        System.out.println("lisätty " + t.getNimi());
        tilaa -= t.getPaino();
        sisalto.add(t);
    }

    public boolean onkoLaatikossa(Tavara t) {
        System.out.println("etsitään " + t.getNimi());
        return sisalto.contains(t);
    }
}
