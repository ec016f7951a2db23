import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

public class Laskin extends Application {
    @Override
    public void start(Stage stage) {
        Button reset = new Button("Z");
        reset.setDisable(true);
        VBox all = new VBox(new TextField("0"), new TextField("0"), new Button("+"), new Button("-"), reset);
        stage.setScene(new Scene(all));
        stage.show();
    }
}
