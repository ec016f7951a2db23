import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import umpire.fx.Screen;

/**
 * Finds the fields and buttons as a user would, so that a wrong layout or label does not hide the arithmetic.
 * It reads nodes, and so is for use within Screen.read.
 */
final class CalculatorParts {
    static final List<String> LABELS = List.of("+", "-", "Z");

    private final Screen screen;
    /** Both are in reading order. */
    final List<TextInputControl> fields;
    final List<ButtonBase> buttons;
    private final TextInputControl input;
    private final Node result;

    CalculatorParts(Screen screen) {
        this.screen = screen;
        fields = inReadingOrder(TextInputControl.class);
        buttons = inReadingOrder(ButtonBase.class);
        // The input is the lowest field that takes typing, or else the lowest.
        List<TextInputControl> open = fields.stream().filter(CalculatorParts::takesTyping).toList();
        input = (open.isEmpty() ? fields : open).stream().reduce((upper, lower) -> lower).orElse(null);
        List<Node> others = new ArrayList<>(fields);
        others.remove(input);
        inReadingOrder(Label.class).stream().filter(label -> text(label).matches("-?[0-9.]+")).forEach(others::add);
        result = others.isEmpty() ? null : others.get(0);
    }

    Optional<TextInputControl> input() {
        return Optional.ofNullable(input);
    }

    Optional<TextInputControl> result() {
        return result instanceof TextInputControl field ? Optional.of(field) : Optional.empty();
    }

    /** Goes by the label, and failing that takes the buttons that have none of the three in order. */
    Optional<ButtonBase> button(String label) {
        return labelled(label).or(() -> {
            List<String> lacking = LABELS.stream().filter(wanted -> labelled(wanted).isEmpty()).toList();
            return buttons.stream().filter(button -> !LABELS.contains(meaning(button))).skip(lacking.indexOf(label)).findFirst();
        });
    }

    String state() {
        if (fields.isEmpty() && buttons.isEmpty()) {
            return "no window with fields or buttons is open";
        }
        String reset = button("Z").map(button -> button.isDisabled() ? "disabled" : "enabled").orElse("missing");
        return "result " + quoted(result) + ", input " + quoted(input) + ", Z " + reset;
    }

    /** Names a control by what the handout calls it. */
    String name(Node node) {
        if (node instanceof Button) {
            return "Button \"" + label(node) + "\"";
        }
        Class<?> type = node.getClass();
        while (!type.getName().startsWith("javafx.")) {
            type = type.getSuperclass();
        }
        String role = node == result ? "result " : node == input ? "input " : "";
        return role + (node instanceof TextField ? "TextField" : type.getSimpleName());
    }

    private static boolean takesTyping(TextInputControl field) {
        return field.isEditable() && !field.isDisabled();
    }

    private Optional<ButtonBase> labelled(String label) {
        return buttons.stream().filter(button -> meaning(button).equals(label)).findFirst();
    }

    private static String meaning(ButtonBase button) {
        return label(button).toUpperCase(Locale.ROOT);
    }

    /** Padding does not count, and a dash or a true minus sign is a hyphen. */
    private static String label(Node button) {
        return text(button).strip().replace('\u2212', '-').replace('\u2013', '-').replace('\u2014', '-');
    }

    private static String text(Node node) {
        String text = node instanceof Labeled labeled ? labeled.getText() : ((TextInputControl) node).getText();
        return text == null ? "" : text.replace('\n', ' ').replace('\r', ' ');
    }

    private static String quoted(Node node) {
        return node == null ? "missing" : "\"" + text(node) + "\"";
    }

    private <T extends Node> List<T> inReadingOrder(Class<T> type) {
        List<T> nodes = new ArrayList<>(screen.find(type));
        nodes.sort(Comparator.<T>comparingDouble(node -> place(node).getMinY()).thenComparingDouble(node -> place(node).getMinX()));
        return nodes;
    }

    private static Bounds place(Node node) {
        return node.localToScene(node.getLayoutBounds());
    }
}
