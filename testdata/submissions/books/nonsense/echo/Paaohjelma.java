import java.util.*;

public class Paaohjelma {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (String line = in.nextLine(); !line.isEmpty(); line = in.nextLine()) {
            System.out.println(line);
        }
    }
}
