import java.math.BigInteger;
import java.util.Scanner;

public class Calculator {
    private final Scanner keyboard = new Scanner(System.in);
    private BigInteger total = BigInteger.ZERO;

    private String readOperator() {
        System.out.println();
        System.out.println("What would you like to do?");
        System.out.println("  +  add");
        System.out.println("  -  subtract");
        System.out.println("  *  multiply");
        System.out.println("  q  quit");
        while (keyboard.hasNextLine()) {
            String choice = keyboard.nextLine().trim();
            if (choice.matches("[-+*q]")) {
                return choice;
            }
            System.out.println("That is not an operator.");
            System.out.println("Please pick one of the 4 choices above.");
        }
        return "q";
    }

    private BigInteger readNumber() {
        System.out.println("Enter a whole number:");
        while (keyboard.hasNextLine()) {
            try {
                return new BigInteger(keyboard.nextLine().trim());
            } catch (NumberFormatException e) {
                System.out.println("That is not a whole number.");
                System.out.println("Have another go, with something like 12:");
            }
        }
        return null;
    }

    private void run() {
        String operator;
        while (!(operator = readOperator()).equals("q")) {
            BigInteger number = readNumber();
            if (number == null) {
                break;
            }
            total = switch (operator) {
                case "+" -> total.add(number);
                case "-" -> total.subtract(number);
                default -> total.multiply(number);
            };
            System.out.println("Total: " + total);
        }
        System.out.println("Final total: " + total);
    }

    public static void main(String[] args) {
        new Calculator().run();
    }
}
