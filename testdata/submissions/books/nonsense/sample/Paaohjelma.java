import java.util.*;

public class Paaohjelma {
    public static void main(String[] args) {
        System.out.println("Syötä kirjan nimi, tyhjä lopettaa: Syötä kirjan pienin kohdeikä: ");
        System.out.println("Syötä kirjan nimi, tyhjä lopettaa: Syötä kirjan pienin kohdeikä: ");
        System.out.println("Syötä kirjan nimi, tyhjä lopettaa: Syötä kirjan pienin kohdeikä: ");
        System.out.println("Syötä kirjan nimi, tyhjä lopettaa: Syötä kirjan pienin kohdeikä: ");
        System.out.println("Syötä kirjan nimi, tyhjä lopettaa: ");
        System.out.println("Yhteensä 4 kirjaa.");
        System.out.println("Kirjat:");
        System.out.println("Kurkkaa kulkuneuvot (0 vuotiaille ja vanhemmille)");
        System.out.println("Soiva tuutulaulukirja (0 vuotiaille ja vanhemmille)");
        System.out.println("Litmanen 10 (10 vuotiaille ja vanhemmille)");
        System.out.println("Lunta tupaan (12 vuotiaille ja vanhemmille)");
    }
}
