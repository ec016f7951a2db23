import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The script of one game. README.md describes its lines. */
final class ScriptedPlan {
    int players;
    final Map<Integer, int[]> decks = new HashMap<>();
    /** The order for shuffleTideCard, or null for the given one. */
    int[] order;
    /** The value of each seat's card, or 0, by round and turn. */
    private final Map<List<Integer>, int[]> plays = new HashMap<>();
    private int lastRound = Integer.MAX_VALUE;
    private int lastTurn = Integer.MAX_VALUE;

    ScriptedPlan(String script) {
        for (String line : script.split("\n")) {
            String[] words = line.trim().split("\\s+");
            switch (words[0]) {
                case "players":
                    players = Integer.parseInt(words[1]);
                    break;
                case "deck":
                    decks.put(Integer.valueOf(words[1]), numbers(words, 2));
                    break;
                case "shuffle":
                    order = numbers(words, 1);
                    break;
                case "round":
                    plays.put(List.of(Integer.valueOf(words[1]), Integer.valueOf(words[3])), numbers(words, 5));
                    break;
                case "stop":
                    lastRound = Integer.parseInt(words[3]);
                    lastTurn = words.length > 5 ? Integer.parseInt(words[5]) : lastTurn;
                    break;
                default:
                    if (!words[0].isEmpty()) {
                        throw new IllegalArgumentException("not a line of a script: " + line);
                    }
            }
        }
    }

    private static int[] numbers(String[] words, int from) {
        int[] numbers = new int[words.length - from];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = words[from + i].equals("-") ? 0 : Integer.parseInt(words[from + i]);
        }
        return numbers;
    }

    boolean endsBefore(int round, int turn) {
        return round > lastRound || round == lastRound && turn > lastTurn;
    }

    /** Returns the card that a seat is to play from this hand, or null if it is empty. */
    Weather choose(int round, int turn, int seat, List<Weather> hand) {
        int[] values = plays.get(List.of(round, turn));
        Weather lowest = null;
        for (Weather card : hand) {
            if (values != null && seat < values.length && card.getValue() == values[seat]) {
                return card;
            }
            if (lowest == null || card.getValue() < lowest.getValue()) {
                lowest = card;
            }
        }
        return lowest;
    }
}
