package sovellus;

import java.util.Arrays;

// Copies its array both ways, turns the grid for each move, and lets a merged tile merge onward.
public class Peliruudukko {
    private int[][] ruudut = new int[4][4];

    public Peliruudukko() {
        ruudut[0][0] = 1;
    }

    private static int[][] kopio(int[][] taulukko) {
        return Arrays.stream(taulukko).map(int[]::clone).toArray(int[][]::new);
    }

    public int[][] getTaulukko() { return kopio(ruudut); }

    public void setTaulukko(int[][] taulukko) { ruudut = kopio(taulukko); }

    public void siirraVasemmalle() { siirra(0); }

    public void siirraAlas() { siirra(1); }

    public void siirraOikealle() { siirra(2); }

    public void siirraYlos() { siirra(3); }

    private void siirra(int kaannokset) {
        for (int k = 0; k < 4; k++) {
            if (k == kaannokset) Arrays.stream(ruudut).forEach(Peliruudukko::vasemmalle);
            int[][] vanha = kopio(ruudut);
            for (int i = 0; i < 16; i++) ruudut[i % 4][3 - i / 4] = vanha[i / 4][i % 4];
        }
    }

    private static void vasemmalle(int[] rivi) {
        for (int kierros = 0; kierros < 4; kierros++) {
            int[] palat = Arrays.stream(rivi).filter(pala -> pala != 0).toArray();
            Arrays.fill(rivi, 0);
            int n = 0;
            for (int pala : palat) {
                if (n > 0 && rivi[n - 1] == pala) rivi[n - 1] += pala;
                else rivi[n++] = pala;
            }
        }
    }

    public boolean peliKaynnissa() {
        System.out.println("tarkistetaan " + Arrays.toString(ruudut[0]));
        Peliruudukko koe = new Peliruudukko();
        koe.setTaulukko(ruudut);
        koe.siirraOikealle();
        koe.siirraAlas();
        return Arrays.stream(koe.ruudut).flatMapToInt(Arrays::stream).anyMatch(pala -> pala == 0);
    }
}
