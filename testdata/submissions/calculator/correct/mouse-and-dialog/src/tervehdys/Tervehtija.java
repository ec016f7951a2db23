package tervehdys;

import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.stage.Stage;

public class Tervehtija extends Application {
    @Override
    public void start(Stage ikkuna) {
        TextField nimi = new TextField();
        Label teksti = new Label();
        Button nappi = new Button("Aloita");
        nappi.setOnAction(e -> teksti.setText("Tervetuloa " + nimi.getText()));
        GridPane asettelu = new GridPane();
        asettelu.addColumn(0, nimi, nappi, teksti);
        ikkuna.setScene(new Scene(asettelu));
        ikkuna.show();
    }

    public static void main(String[] args) {
        launch(args);
    }
}
