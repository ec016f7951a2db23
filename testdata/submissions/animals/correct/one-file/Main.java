package perintaa;

public class Main {
    public static void main(String[] args) {
        new Koira().aantele();
    }
}

@FunctionalInterface
interface Aanteleva {
    void aantele();
}

abstract class Elain implements Aanteleva {
    private final String nimi;

    Elain(String nimi) { this.nimi = nimi; }

    final String getNimi() { return nimi; }

    void kerro(String teko) { System.out.println(String.join(" ", nimi, teko)); }

    void syo() { kerro("syo"); }

    void nuku() { kerro("nukkuu"); }
}

final class Koira extends Elain {
    Koira() { this(Koira.class.getSimpleName()); }

    Koira(String nimi) { super(nimi); }

    void hauku() { kerro("haukkuu"); }

    public void aantele() { hauku(); }
}

final class Kissa extends Elain {
    Kissa() { this("Kissa"); }

    Kissa(String nimi) { super(nimi); }

    void mourua() { kerro("mouruaa"); }

    public void aantele() { mourua(); }
}
