package sovellus;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

// Pads its numbers, opens a new reader for each line, and shows the grid once more at the end.
public class Peli {
    static Peliruudukko peli = new Peliruudukko();

    public static void main(String[] args) throws IOException {
        Map<String, Runnable> siirrot = Map.of(
            "o", peli::siirraOikealle, "v", peli::siirraVasemmalle, "y", peli::siirraYlos, "a", peli::siirraAlas);
        do {
            tulosta();
            System.out.println("> ");
            String komento = new BufferedReader(new InputStreamReader(System.in)).readLine();
            if (komento.equals("x")) break;
            siirrot.getOrDefault(komento, () -> {}).run();
            int[][] t = peli.getTaulukko();
            List<Integer> ruudut = IntStream.range(0, 16).boxed().collect(Collectors.toList());
            Collections.shuffle(ruudut);
            ruudut.stream().filter(i -> t[i / 4][i % 4] == 0).findFirst().ifPresent(i -> t[i / 4][i % 4] = 1);
            peli.setTaulukko(t);
        } while (peli.peliKaynnissa());
        System.out.println("Lopputilanne:");
        tulosta();
        System.exit(0);
    }

    static void tulosta() {
        for (int[] rivi : peli.getTaulukko()) {
            System.out.printf("%5d%5d%5d%5d%n%n", rivi[0], rivi[1], rivi[2], rivi[3]);
        }
    }
}
