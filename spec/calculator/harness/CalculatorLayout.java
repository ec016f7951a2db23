import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.GridPane;

/** Puts the scene graph into words. Grid positions are relative: empty rows and columns do not count. */
final class CalculatorLayout {
    private final CalculatorParts parts;
    private final List<Node> controls = new ArrayList<>();

    private CalculatorLayout(CalculatorParts parts) {
        this.parts = parts;
        controls.addAll(parts.fields);
        controls.addAll(parts.buttons);
    }

    static List<String> describe(CalculatorParts parts) {
        CalculatorLayout layout = new CalculatorLayout(parts);
        Parent outer = layout.outerPane();
        if (outer == null) {
            return List.of("the window has no pane with fields or buttons");
        }
        List<String> lines = new ArrayList<>(List.of("the outer pane is a " + parts.name(outer)));
        if (outer instanceof GridPane grid) {
            for (List<Node> row : lines(layout.held(grid), GridPane::getRowIndex)) {
                lines.add("row " + lines.size() + ": " + layout.row(row));
            }
        }
        return lines;
    }

    /** The innermost pane that holds every field and button, so that wrappers round it are free. */
    private Parent outerPane() {
        Parent pane = controls.isEmpty() ? null : controls.get(0).getParent();
        while (pane != null && !holdsAll(pane)) {
            pane = pane.getParent();
        }
        return pane;
    }

    private boolean holdsAll(Parent pane) {
        return controls.stream().allMatch(control -> isWithin(control, pane));
    }

    private static boolean isWithin(Node node, Node outer) {
        return node != null && (node == outer || isWithin(node.getParent(), outer));
    }

    /** Captions, spacers and grid lines are decoration. */
    private List<Node> held(GridPane grid) {
        return grid.getChildren().stream().filter(child -> controls.stream().anyMatch(control -> isWithin(control, child))).toList();
    }

    private String row(List<Node> row) {
        return lines(row, GridPane::getColumnIndex).stream()
                .map(cell -> cell.stream().map(this::node).collect(Collectors.joining(" hidden by ")))
                .collect(Collectors.joining(", "));
    }

    private String node(Node node) {
        if (node instanceof GridPane grid) {
            return lines(held(grid), GridPane::getRowIndex).stream().map(this::row)
                    .collect(Collectors.joining(" above ", "GridPane with ", ""));
        }
        return parts.name(node);
    }

    /** Groups nodes by an index, of which an unset one is 0. */
    private static List<List<Node>> lines(List<Node> nodes, Function<Node, Integer> index) {
        Map<Integer, List<Node>> lines = new TreeMap<>();
        for (Node node : nodes) {
            lines.computeIfAbsent(Objects.requireNonNullElse(index.apply(node), 0), unused -> new ArrayList<>()).add(node);
        }
        return List.copyOf(lines.values());
    }
}
