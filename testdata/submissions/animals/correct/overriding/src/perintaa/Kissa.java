package perintaa;

public class Kissa extends Elain implements Aanteleva {
    private String oma = "Kissa";

    public Kissa() { super("Kissa"); }

    public Kissa(String nimi) {
        super(nimi);
        oma = nimi;
    }

    public void mourua() { System.out.println(oma + " mouruaa"); }

    @Override
    public void nuku() { System.out.println(oma + " nukkuu"); }

    public void aantele() { this.mourua(); }
}
