package kirjallisuutta;

import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;

/** Asks for books, and lists them by age and then by title. */
public class Paaohjelma {

    public static void main(String[] args) {
        List<Kirja> kirjat = lueKirjat(new Scanner(System.in));
        jarjesta(kirjat);
        tulosta(kirjat);
    }

    /** Reads titles and ages until a title is empty. */
    private static List<Kirja> lueKirjat(Scanner lukija) {
        List<Kirja> kirjat = new ArrayList<>();
        while (true) {
            System.out.print("Syötä kirjan nimi, tyhjä lopettaa: ");
            String nimi = lukija.nextLine();
            if (nimi.isEmpty()) {
                return kirjat;
            }
            System.out.print("Syötä kirjan pienin kohdeikä: ");
            // nextInt would leave the line break behind, to be read as an empty title.
            int kohdeika = Integer.parseInt(lukija.nextLine());
            kirjat.add(new Kirja(nimi, kohdeika));
            System.out.println();
        }
    }

    private static void jarjesta(List<Kirja> kirjat) {
        // String.compareTo would put capitals first, and ä before å.
        Collator aakkoset = Collator.getInstance(Locale.forLanguageTag("fi"));
        kirjat.sort(Comparator.comparingInt(Kirja::getKohdeika).thenComparing(Kirja::getNimi, aakkoset));
    }

    private static void tulosta(List<Kirja> kirjat) {
        System.out.println();
        System.out.println("Yhteensä " + kirjat.size() + " kirjaa.");
        System.out.println();
        System.out.println("Kirjat:");
        for (Kirja kirja : kirjat) {
            System.out.println(kirja);
        }
    }
}
