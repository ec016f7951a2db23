package perintaa;

public abstract class Elain {
    String getNimi() { return null; }
    void syo() {}
    void nuku() {}
}

interface Aanteleva {
    void aantele();
}

class Koira extends Elain implements Aanteleva {
    Koira() {}
    Koira(String nimi) {}
    void hauku() {}
    public void aantele() { hauku(); }
}

class Kissa extends Elain implements Aanteleva {
    Kissa() {}
    Kissa(String nimi) {}
    void mourua() {}
    public void aantele() { mourua(); }
}
