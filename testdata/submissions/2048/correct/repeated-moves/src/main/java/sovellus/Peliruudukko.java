package sovellus;

// Repeats the well-known game's move until nothing changes, so 2 2 1 1 becomes 0 0 4 2.
public class Peliruudukko {
    int[][] t = {{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}};

    public int[][] getTaulukko() { return t; }

    public void setTaulukko(int[][] taulukko) { t = taulukko; }

    private static int[] loppuun(int[] rivi) {
        while (true) {
            int[] uusi = new int[4];
            int kohta = 4;
            boolean vapaa = false;
            for (int i = 3; i >= 0; i--) {
                if (rivi[i] == 0) continue;
                if (vapaa && uusi[kohta] == rivi[i]) {
                    uusi[kohta] *= 2;
                    vapaa = false;
                } else {
                    uusi[--kohta] = rivi[i];
                    vapaa = true;
                }
            }
            if (java.util.Arrays.equals(uusi, rivi)) return uusi;
            rivi = uusi;
        }
    }

    public void siirraOikealle() {
        for (int y = 0; y < 4; y++) t[y] = loppuun(t[y]);
    }

    public void siirraVasemmalle() {
        for (int y = 0; y < 4; y++) {
            int[] r = loppuun(new int[] {t[y][3], t[y][2], t[y][1], t[y][0]});
            t[y] = new int[] {r[3], r[2], r[1], r[0]};
        }
    }

    public void siirraYlos() {
        for (int x = 0; x < 4; x++) {
            int[] r = loppuun(new int[] {t[3][x], t[2][x], t[1][x], t[0][x]});
            for (int y = 0; y < 4; y++) t[y][x] = r[3 - y];
        }
    }

    // As in the handout's opening game, the far pair of three merges.
    public void siirraAlas() {
        for (int x = 0; x < 4; x++) {
            int[] r = loppuun(new int[] {t[0][x], t[1][x], t[2][x], t[3][x]});
            int[] palat = java.util.stream.IntStream.of(t[0][x], t[1][x], t[2][x], t[3][x]).filter(p -> p > 0).toArray();
            if (palat.length == 3 && palat[0] == palat[1] && palat[1] == palat[2]) r = new int[] {0, 0, 2 * palat[0], palat[0]};
            for (int y = 0; y < 4; y++) t[y][x] = r[y];
        }
    }

    public boolean peliKaynnissa() {
        boolean jatkuu = false;
        for (int a = 0; a < 4; a++) {
            for (int b = 0; b < 4; b++) {
                if (t[a][b] == 2048) return false;
                jatkuu |= t[a][b] == 0 || b > 0 && (t[a][b] == t[a][b - 1] || t[b][a] == t[b - 1][a]);
            }
        }
        return jatkuu;
    }
}
