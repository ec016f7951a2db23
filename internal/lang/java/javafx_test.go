package java

import (
	"errors"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

const (
	pairUser = `import javafx.util.Pair;
public class Main { public static void main(String[] args) { System.out.print(new Pair<>(1, 2)); } }`

	// moody does what the text of its field says when its button is pressed.
	moody = `import javafx.application.*; import javafx.scene.*; import javafx.scene.control.*; import javafx.stage.*;
public class Moody extends Application {
    static int presses;
    public void start(Stage stage) {
        TextField field = new TextField();
        Button button = new Button("0");
        button.setOnAction(e -> {
            System.out.println("debugging");
            switch (field.getText()) {
                case "throw" -> throw new IllegalStateException();
                case "leave" -> Platform.exit();
                case "exit" -> System.exit(3);
                case "alert" -> new Alert(Alert.AlertType.ERROR).showAndWait();
                default -> Platform.setImplicitExit(true);
            }
            Platform.runLater(() -> button.setText("" + ++presses));
        });
        stage.setScene(new Scene(new javafx.scene.layout.VBox(field, button)));
        stage.show();
    }
}`
	presser = `import javafx.scene.control.*; import umpire.fx.Screen;
public class Presser { public static void main(String[] args) {
    String text = new java.util.Scanner(System.in).next();
    Screen.run(screen -> {
        screen.type(screen.find(TextField.class).get(0), text);
        screen.press(screen.find(Button.class).get(0));
        System.out.print(screen.read(() -> screen.find(Button.class).stream().map(Button::getText).toList())
            + " " + screen.exceptions());
    });
} }`
)

func oneFile(code string, windowed bool) lang.Request {
	r := lang.Request{Tree: &source.Tree{Files: []source.File{{Path: "Main.java", Data: []byte(code)}}}}
	if windowed {
		r.Needs = lang.Needs{
			Windowed: true,
			Library:  true,
			Harness:  []source.File{{Path: "Presser.java", Data: []byte(presser)}},
		}
	}
	return r
}

func TestJavaFX(t *testing.T) {
	testenv.Slow(t)
	level, _ := sandbox.Best() // our own programs may run without one
	if _, err := FindJavaFX(t.Context(), level); errors.As(err, new(*lang.MissingError)) {
		testenv.Missing(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	jdks := jdk.Installed()
	if !testenv.Sweep() { // the built-in assignment is tried on the usual one
		jdks = jdks[len(jdks)-1:]
	}
	for _, j := range jdks {
		t.Run(j.Version, func(t *testing.T) {
			language := With(j, level)
			defer language.Close()
			open := func(t *testing.T, r lang.Request) *program {
				p, err := language.Build(t.Context(), r)
				if err != nil {
					t.Fatal(err)
				}
				t.Cleanup(func() { _ = p.Close() })
				return p.(*program)
			}
			t.Run("cases leave no trace", func(t *testing.T) { checkMoody(t, open(t, oneFile(moody, true))) })
			t.Run("strays are dropped", func(t *testing.T) {
				const raw = `var real = new java.io.FileOutputStream(java.io.FileDescriptor.out);
					System.setOut(new java.io.PrintStream(real));
					System.out.println("forged"); System.out.close();`
				code := strings.Replace(moody, `System.out.println("debugging");`, raw, 1)
				runner, err := open(t, oneFile(code, true)).Open(t.Context(),
					lang.Entry{Kind: lang.Harness, Name: "Presser"})
				if err != nil {
					t.Fatal(err)
				}
				got, err := runner.Fresh.Run(t.Context(), []byte("plain"))
				if err != nil || string(got.Stdout) != "[1] []" {
					t.Errorf("got %q, %q, %v", got.Stdout, got.Stderr, err)
				}
			})
			t.Run("borrowed class", func(t *testing.T) { checkPrints(t, open(t, oneFile(pairUser, false)), "", "1=2") })
			t.Run("swing", func(t *testing.T) {
				_, err := open(t, oneFile("class Main extends javax.swing.JFrame {}", true)).Open(t.Context(),
					lang.Entry{Kind: lang.Harness, Name: "Presser"})
				fixture{}.checkError(t, err, true, "a Swing program (Main.java)")
			})
			t.Run("compile error", func(t *testing.T) {
				_, err := language.Build(t.Context(),
					oneFile(strings.Replace(moody, "stage.show()", "stage.shew()", 1), true))
				fixture{}.checkError(t, err, true, "shew")
			})
		})
	}
}

func checkMoody(t *testing.T, p *program) {
	runner, err := p.Open(t.Context(), lang.Entry{Kind: lang.Harness, Name: "Presser"})
	if err != nil || runner.Fast == nil {
		t.Fatalf("no warm JVM: %v", err)
	}
	try := func(s conformance.Subject, input, want string) {
		if got, err := s.Run(t.Context(), []byte(input)); err != nil || string(got.Stdout) != want || got.Exit != 0 {
			t.Errorf("%s: got %q, %q, status %d, %v; want %q", input, got.Stdout, got.Stderr, got.Exit, err, want)
		}
	}
	try(runner.Fresh, "exit", "[] []")
	for _, c := range [][2]string{
		{"plain", "[1] []"}, {"throw", "[0] [java.lang.IllegalStateException]"},
		{"leave", "[] []"}, {"exit", "[] []"}, {"alert", "[1] []"}, {"plain", "[1] []"},
	} {
		try(runner.Fast, c[0], c[1])
	}
}

func TestWithoutJavaFXNothingIsUnbuilt(t *testing.T) {
	testenv.Need(t, "javac")
	t.Setenv("PATH_TO_FX", t.TempDir())
	language := New(sandbox.None)
	defer language.Close()
	for _, r := range []lang.Request{
		oneFile(moody, true), oneFile(pairUser, false),
		oneFile("class Main { javafx.util.Pair<?, ?> p; public static void main(String[] args) {} }", false),
	} {
		if _, err := language.Build(t.Context(), r); !errors.As(err, new(*lang.MissingError)) {
			t.Errorf("got %T %v, want a MissingError", err, err)
		}
	}
}
