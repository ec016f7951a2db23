import java.util.Scanner;
import java.util.function.Function;
import javafx.scene.control.TextInputControl;
import umpire.fx.Screen;

/** Does what each line of the input says, and prints what is then on the screen. */
public final class CalculatorUser {
    private final Screen screen;

    private CalculatorUser(Screen screen) {
        this.screen = screen;
    }

    public static void main(String[] args) {
        Scanner steps = new Scanner(System.in);
        Screen.run(screen -> {
            CalculatorUser user = new CalculatorUser(screen);
            System.out.println("at the start: " + user.see(CalculatorParts::state));
            while (steps.hasNextLine()) {
                String step = steps.nextLine().strip();
                if (!step.isEmpty()) {
                    user.perform(step);
                }
            }
        });
    }

    private void perform(String step) {
        String argument = step.substring(step.indexOf(' ') + 1);
        if (step.equals("look")) {
            see(CalculatorLayout::describe).forEach(System.out::println);
            return;
        } else if (step.startsWith("type ")) {
            see(parts -> parts.input().map(CalculatorUser::emptied)).ifPresent(field -> screen.type(field, argument));
        } else if (step.startsWith("overwrite ")) {
            see(CalculatorParts::result).ifPresent(field -> screen.type(field, argument));
        } else if (step.startsWith("press ") && CalculatorParts.LABELS.contains(argument)) {
            see(parts -> parts.button(argument)).ifPresent(screen::press);
        } else {
            System.out.println(step + ": no such step; there are type TEXT, overwrite TEXT, press +, press -, press Z and look");
            return;
        }
        System.out.println(step + ": " + see(CalculatorParts::state));
        for (Throwable e : screen.exceptions()) {
            System.out.println("    uncaught " + e.getClass().getName());
        }
    }

    /** A program may replace its controls at any time, so they are sought anew for each question. */
    private <T> T see(Function<CalculatorParts, T> question) {
        return screen.read(() -> question.apply(new CalculatorParts(screen)));
    }

    /** A user would delete what an earlier press has failed to clear. */
    private static TextInputControl emptied(TextInputControl field) {
        if (field.getLength() > 0 && !field.textProperty().isBound()) {
            field.clear();
        }
        return field;
    }
}
