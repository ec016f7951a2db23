package calc;

import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;

public class Controller {
    private final IntegerProperty total = new SimpleIntegerProperty();
    @FXML private TextField result;
    @FXML private TextField input;
    @FXML private Button zero;

    @FXML
    private void initialize() {
        result.textProperty().bind(total.asString());
        zero.disableProperty().bind(total.isEqualTo(0));
    }

    @FXML
    private void pressed(ActionEvent event) {
        String typed = input.getText();
        input.clear();
        switch (((Button) event.getSource()).getText()) {
            case "Z" -> total.set(0);
            case "+" -> total.set(total.get() + (typed.matches("-?\\d+") ? Integer.parseInt(typed) : 0));
            default -> total.set(total.get() - (typed.matches("-?\\d+") ? Integer.parseInt(typed) : 0));
        }
    }
}
