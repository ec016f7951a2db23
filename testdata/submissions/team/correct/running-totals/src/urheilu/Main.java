package urheilu;

public class Main {
    public static void main(String[] args) {
        System.out.println("Joukkue: " + new Joukkue("FC Tapiiri").haeNimi());
    }
}
