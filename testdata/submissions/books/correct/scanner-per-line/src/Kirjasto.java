import java.util.*;
import javafx.util.Pair;

public class Kirjasto {
    record Teos(String nimi, int ika) implements Comparable<Teos> {
        public int compareTo(Teos t) { return ika == t.ika ? nimi.compareTo(t.nimi) : ika - t.ika; }
    }

    public static void main(String[] args) {
        Set<Teos> teokset = new TreeSet<>();
        for (;;) {
            System.out.println("Syötä kirjan nimi, tyhjä lopettaa:");
            String nimi = new Scanner(System.in).nextLine().trim();
            if (nimi.equals("")) break;
            System.out.println("Syötä kirjan pienin kohdeikä:");
            teokset.add(new Teos(nimi, new Scanner(System.in).nextInt()));
        }
        System.out.println("Yhteensä " + teokset.size() + (teokset.size() == 1 ? " kirja." : " kirjaa."));
        if (teokset.isEmpty()) System.exit(0);
        System.out.println("Kirjat: ");
        teokset.forEach(t -> System.out.printf("%s (%d vuotiaille ja vanhemmille)\r\n\r\n", t.nimi, t.ika));
    }
}
