package painoindeksi;

public class Main {
    public static void main(String[] args) {
        System.out.println(new RaportinLuoja1().painoindeksiRaportti(henkilot)
    }
}
