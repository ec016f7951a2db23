import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.stage.Stage;

/** A calculator that adds to, subtracts from and resets a running result. */
public class Laskin extends Application {
    private final TextField resultField = new TextField();
    private final TextField inputField = new TextField();
    private final Button plus = new Button("+");
    private final Button minus = new Button("-");
    private final Button reset = new Button("Z");
    private int result;

    public static void main(String[] args) {
        launch(args);
    }

    @Override
    public void start(Stage stage) {
        resultField.setEditable(false);
        plus.setOnAction(event -> show(result + input()));
        minus.setOnAction(event -> show(result - input()));
        reset.setOnAction(event -> show(0));
        show(0);

        stage.setTitle("Laskin");
        stage.setScene(new Scene(layout()));
        stage.show();
    }

    private GridPane layout() {
        GridPane buttons = new GridPane();
        buttons.addRow(0, plus, minus, reset);

        GridPane rows = new GridPane();
        rows.addColumn(0, resultField, inputField, buttons);
        return rows;
    }

    /** Returns the number typed. Anything else counts as 0, which leaves the result alone. */
    private int input() {
        try {
            return Integer.parseInt(inputField.getText());
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    /** Every press ends here, so the fields and Z can never disagree with the result. */
    private void show(int value) {
        result = value;
        resultField.setText(String.valueOf(result));
        inputField.clear();
        reset.setDisable(result == 0);
    }
}
