package laskin;

import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.Scene;
import javafx.scene.control.*;
import javafx.scene.layout.*;
import javafx.stage.Stage;

public class LaskinSovellus extends Application {
    static long summa = 0;
    static TextField tulos = new TextField("0");
    static TextField syote = new TextField();

    @Override
    public void start(Stage ikkuna) {
        tulos.setDisable(true);
        Button nollaa = new Button(" Z ");
        Button miinus = new Button(" - ");
        Button plus = new Button(" + ");
        nollaa.setDisable(true);

        GridPane napit = new GridPane();
        napit.add(nollaa, 5, 1);
        napit.add(miinus, 3, 1);
        napit.add(plus, 1, 1);
        GridPane asettelu = new GridPane();
        asettelu.setGridLinesVisible(true);
        asettelu.add(napit, 1, 6);
        asettelu.add(syote, 1, 4);
        asettelu.add(new Label("Luku:"), 0, 4);
        asettelu.add(tulos, 1, 2);

        for (Button nappi : new Button[] {plus, miinus, nollaa}) {
            nappi.setOnMouseClicked(e -> {
                System.out.println("press " + nappi.getText().trim() + ": " + syote.getText());
                try {
                    if (nappi == nollaa) {
                        summa = 0;
                    } else {
                        summa += (nappi == plus ? 1 : -1) * Long.parseLong(syote.getText().trim());
                    }
                } catch (NumberFormatException virhe) {
                    if (syote.getText().contains(".")) {
                        new Alert(Alert.AlertType.ERROR, "Anna kokonaisluku").showAndWait();
                    }
                }
                syote.setText(null);
                syote.setText("");
                Platform.runLater(() -> {
                    tulos.setText("" + summa);
                    nollaa.setDisable(summa == 0);
                });
            });
        }

        BorderPane kehys = new BorderPane(asettelu);
        kehys.setPadding(new Insets(10));
        ikkuna.setOnCloseRequest(e -> Platform.exit());
        ikkuna.setOnHidden(e -> System.exit(0));
        ikkuna.setScene(new Scene(kehys, 320, 200));
        ikkuna.show();
    }
}
