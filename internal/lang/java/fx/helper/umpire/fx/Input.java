package umpire.fx;

import java.util.List;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.PickResult;

/** The events of a keyboard and a mouse, so that every kind of handler and filter sees what a user does. */
final class Input {
    private Input() {}

    static void strike(Node target, int character) {
        String text = Character.toString(character);
        KeyCode code = codeOf(character);
        Event.fireEvent(target, new KeyEvent(KeyEvent.KEY_PRESSED, KeyEvent.CHAR_UNDEFINED, text, code, false, false, false, false));
        Event.fireEvent(target, new KeyEvent(KeyEvent.KEY_TYPED, text, "", KeyCode.UNDEFINED, false, false, false, false));
        Event.fireEvent(target, new KeyEvent(KeyEvent.KEY_RELEASED, KeyEvent.CHAR_UNDEFINED, text, code, false, false, false, false));
    }

    private static KeyCode codeOf(int character) {
        KeyCode named = KeyCode.getKeyCode(Character.toString(Character.toUpperCase(character)));
        return switch (character) {
            case '\n' -> KeyCode.ENTER;
            case ' ' -> KeyCode.SPACE;
            case '-' -> KeyCode.MINUS;
            case '+' -> KeyCode.PLUS;
            case '.' -> KeyCode.PERIOD;
            case ',' -> KeyCode.COMMA;
            default -> named == null ? KeyCode.UNDEFINED : named;
        };
    }

    static void click(Node target) {
        Bounds bounds = target.getLayoutBounds();
        Point2D at = target.localToScene(bounds.getCenterX(), bounds.getCenterY());
        for (EventType<MouseEvent> type : List.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED, MouseEvent.MOUSE_CLICKED)) {
            boolean down = type == MouseEvent.MOUSE_PRESSED;
            Event.fireEvent(target, new MouseEvent(type, at.getX(), at.getY(), at.getX(), at.getY(), MouseButton.PRIMARY, 1,
                    false, false, false, false, down, false, false, false, false, true, new PickResult(target, at.getX(), at.getY())));
        }
    }
}
