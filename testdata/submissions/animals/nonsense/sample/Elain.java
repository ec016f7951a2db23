package perintaa;

public abstract class Elain {
    String getNimi() { return "Vuffe"; }
    void syo() { System.out.println("Koira syo"); }
    void nuku() { System.out.println("Koira nukkuu"); }
}

interface Aanteleva {
    void aantele();
}

class Koira extends Elain implements Aanteleva {
    Koira() {}
    Koira(String nimi) {}
    void hauku() { System.out.println("Koira haukkuu"); }
    public void aantele() { hauku(); }
}

class Kissa extends Elain implements Aanteleva {
    Kissa() {}
    Kissa(String nimi) {}
    void mourua() { System.out.println("Karvinen mouruaa"); }
    public void aantele() { mourua(); }
}
