import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        long total = 0;
        while (true) {
            System.out.print("Operator (+, -, *, q): ");
            String op = sc.nextLine().trim();
            if (op.equals("q")) {
                System.out.println("Final total: " + total);
                return;
            }
            if (!op.equals("+") && !op.equals("-") && !op.equals("*")) {
                System.out.println("That is not an operator.");
                continue;
            }

            long n;
            System.out.print("Number: ");
            try {
                n = Long.parseLong(sc.nextLine().trim());
            } catch (NumberFormatException e) {
                System.out.println("That is not a whole number.");
                System.out.print("Number: ");
                n = Long.parseLong(sc.nextLine().trim());
            }

            if (op.equals("+")) {
                total += n;
            } else if (op.equals("-")) {
                total -= n;
            } else {
                total *= n;
            }
            System.out.println("Total: " + total);
        }
    }
}
