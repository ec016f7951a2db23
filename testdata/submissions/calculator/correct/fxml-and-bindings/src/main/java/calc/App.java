package calc;

import javafx.fxml.FXMLLoader;
import javafx.scene.Scene;
import javafx.stage.Stage;

abstract class Base extends javafx.application.Application {
    String title;

    @Override
    public void init() {
        title = getParameters().getNamed().getOrDefault("title", "Calculator");
    }
}

public class App extends Base {
    @Override
    public void start(Stage unused) throws Exception {
        Scene scene = new Scene(FXMLLoader.load(getClass().getResource("view.fxml")));
        scene.getStylesheets().add(getClass().getResource("/calc/style.css").toExternalForm());
        Stage stage = new Stage();
        stage.setTitle(title);
        stage.setScene(scene);
        stage.show();
    }
}
