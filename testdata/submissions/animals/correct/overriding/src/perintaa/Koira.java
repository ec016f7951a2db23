package perintaa;

import javafx.scene.paint.Color;

public class Koira extends Elain implements Aanteleva {
    public Koira() { super("Koira"); }

    public Koira(String nimi) {
        super(nimi);
        System.out.println("uusi koira");
    }

    public void hauku() { System.out.println(super.nimi + " haukkuu"); }

    @Override
    public void syo() { super.syo(); }

    public void aantele() { System.out.println(nimi + " haukkuu"); }
}
