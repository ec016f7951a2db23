public class Kokeilu {
    public static void main(String[] args) {
        System.out.println(new Kirja("Aapinen", 6));
    }
}
