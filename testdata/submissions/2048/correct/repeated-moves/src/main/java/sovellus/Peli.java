package sovellus;

import java.util.Scanner;
import javafx.application.Application;

// Has a menu and a prompt of its own, and ends the game as soon as no tile fits.
public class Peli {
    public static void main(String[] args) {
        Scanner lukija = new Scanner(System.in);
        Peliruudukko peli = new Peliruudukko();
        System.out.println("Tervetuloa peliin 2048!\n(o)ikealle, (v)asemmalle, (y)lös, (a)las, x lopettaa");
        while (peli.peliKaynnissa()) {
            int[][] t = peli.getTaulukko();
            for (int[] rivi : t) {
                for (int luku : rivi) System.out.print(luku + " ");
                System.out.println();
            }
            System.out.print("Anna komento: ");
            String komento = lukija.next();
            if (komento.equals("x")) break;
            if (komento.equals("o")) peli.siirraOikealle();
            if (komento.equals("v")) peli.siirraVasemmalle();
            if (komento.equals("y")) peli.siirraYlos();
            if (komento.equals("a")) peli.siirraAlas();
            int alku = (int) (Math.random() * 16);
            int i = 0;
            while (i < 16 && t[(alku + i) % 16 / 4][(alku + i) % 4] != 0) i++;
            if (i == 16) break;
            t[(alku + i) % 16 / 4][(alku + i) % 4] = 1;
        }
        System.out.println("Peli päättyi.");
    }
}
