package perintaa;

public abstract class Elain {
    protected String nimi;

    protected Elain(String nimi) { this.nimi = nimi; }

    public String getNimi() { return this.nimi; }

    public void syo() { System.out.printf("%s syo%n", nimi); }

    public void nuku() { System.out.print(getNimi() + " nukkuu \r\n"); }
}
