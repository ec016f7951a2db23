package laskin;

public class Main {
    public static void main(String[] args) {
        javafx.application.Application.launch(Laskuri.class);
    }
}
