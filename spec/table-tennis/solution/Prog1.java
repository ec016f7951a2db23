/** Starts the table tennis rating program. */
public class Prog1 {
    /** Rates the tournament on standard input, then prints the closing line. */
    public static void main(String[] args) throws java.io.IOException {
        new TableTennisPlayerDatabase().run();
        System.out.println("Normal Termination of Program 1");
    }
}
