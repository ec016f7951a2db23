package laatikot;

public class HukkaavaLaatikko extends YhdenTavaranLaatikko {
    @Override
    public boolean onkoLaatikossa(Tavara t) { return false; }
}
