package laatikot;

public class Tavara {
    public Tavara(String nimi) {}
    public Tavara(String nimi, int paino) {}
    public String getNimi() { return ""; }
    public int getPaino() { return 0; }
    public boolean equals(Object toinen) { return false; }
    public int hashCode() { return 0; }
}

class MaksimipainollinenLaatikko extends Laatikko {
    MaksimipainollinenLaatikko(int maksimipaino) {}
    public void lisaa(Tavara tavara) {}
    public boolean onkoLaatikossa(Tavara tavara) { return false; }
}

class YhdenTavaranLaatikko extends Laatikko {
    YhdenTavaranLaatikko() {}
    public void lisaa(Tavara tavara) {}
    public boolean onkoLaatikossa(Tavara tavara) { return false; }
}
