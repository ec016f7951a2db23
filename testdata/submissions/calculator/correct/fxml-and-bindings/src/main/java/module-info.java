module calc {
    requires javafx.controls;
    requires javafx.fxml;

    opens calc;
}
