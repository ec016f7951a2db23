import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Tries the methods that have rules of their own, and tells which are faulty, so that the rules of the
 * game do not charge for them again. Whatever fails here must fail the method's own rule too.
 */
final class ScriptedProbes {
    static final String HUMAN = "Anya Forger";

    private final ScriptedScreen screen;

    ScriptedProbes(ScriptedScreen screen) {
        this.screen = screen;
    }

    /** Keeps the players that the harness makes from printing, and from being counted. */
    <T> T withSparePlayers(Callable<T> calls) {
        Runnable restore = ScriptedMirror.keepStatics(Player.class);
        T result = screen.quietly(calls);
        restore.run();
        return result;
    }

    private static Player computer() throws ReflectiveOperationException {
        return Player.class.getDeclaredConstructor().newInstance();
    }

    private static Player holding(Player player, List<Weather> hand) {
        for (Weather card : hand) {
            player.addCard(card);
        }
        return player;
    }

    /** Returns what the student's Player makes of a hand, or null. */
    Integer worth(List<Weather> hand) {
        return withSparePlayers(() -> {
            Player player = holding(new Player(HUMAN), hand);
            player.calcLifePreservers();
            return player.getLifePreservers();
        });
    }

    void tryPlayer() {
        for (String method : List.of("getName", "isHuman", "printHand", "setScore", "resetForNewRound")) {
            demand(method);
        }
    }

    /** Comes after the game, on which it so has no effect. */
    void tryTable(Table table, List<ScriptedGame.Turn> turns, boolean crashed) {
        for (ScriptedGame.Turn turn : turns) {
            if (misledByFinders(table, turn, crashed && turn == turns.get(turns.size() - 1))) {
                screen.tell("faulty finders in " + turn);
            }
        }
        demand("draw");
    }

    private void demand(String method) {
        if (!Boolean.TRUE.equals(withSparePlayers(() -> works(method)))) {
            screen.tell("faulty " + method);
        }
    }

    private boolean works(String method) throws ReflectiveOperationException {
        Player human = new Player(HUMAN);
        Player computer = computer();
        switch (method) {
            case "getName":
                return HUMAN.equals(ScriptedMirror.call(human, method))
                        && "AI 1".equals(ScriptedMirror.call(computer, method))
                        && "AI 2".equals(ScriptedMirror.call(computer(), method));
            case "isHuman":
                return ScriptedMirror.call(human, method).equals(true)
                        && ScriptedMirror.call(computer, method).equals(false);
            case "printHand":
                return !printsHand(computer) && printsHand(human);
            case "setScore":
                ScriptedMirror.call(computer, method, 3);
                ScriptedMirror.call(computer, method, 4);
                return ScriptedMirror.call(computer, "getScore").equals(4);
            case "resetForNewRound":
                return resets(computer);
            default:
                return draws();
        }
    }

    private boolean printsHand(Player player) {
        holding(player, List.of(new Weather(30)));
        int before = screen.printedQuietly().length();
        player.printHand();
        return !screen.printedQuietly().substring(before).isBlank();
    }

    private static boolean resets(Player player) throws ReflectiveOperationException {
        holding(player, List.of(new Weather(1))).setTideLevel(5);
        player.decreaseLifePreservers();
        ScriptedMirror.call(player, "resetForNewRound");
        boolean cleared = player.getTideLevel() == 0 && ScriptedMirror.call(player, "getCardCount").equals(0);
        holding(player, List.of(new Weather(30))).calcLifePreservers();
        return cleared && (!player.isEliminated() || player.getLifePreservers() == 0);
    }

    private static boolean draws() throws ReflectiveOperationException {
        Table spare = new Table(3);
        int[] cards = new int[24];
        for (int i = 0; i < cards.length; i++) {
            cards[i] = i % 12 + 1;
        }
        ScriptedMirror.set(ScriptedMirror.find(Table.class, "tide", int.class), spare, cards);
        return ScriptedMirror.call(spare, "draw").equals(1) && ScriptedMirror.call(spare, "draw").equals(2);
    }

    /** Tells whether the finders go wrong on a turn's cards, and the turn went as they said. */
    private boolean misledByFinders(Table table, ScriptedGame.Turn turn, boolean crashed) {
        List<Integer> ranked = new ArrayList<>();
        for (int seat = 0; seat < turn.cards.length; seat++) {
            if (turn.cards[seat] != null) {
                ranked.add(seat);
            }
        }
        if (ranked.size() < 3) {
            return false;
        }
        List<Object> found = screen.quietly(() -> {
            ranked.sort(Comparator.comparing(seat -> -turn.cards[seat].getValue()));
            Object cards = turn.cards.clone();
            return List.of(ScriptedMirror.call(table, "findIndexWithBiggestCard", cards),
                    ScriptedMirror.call(table, "findIndexWithSecondBiggestCard", cards));
        });
        if (found == null) {
            return crashed;
        }
        return !found.equals(ranked.subList(0, 2))
                && found.containsAll(turn.takers)
                && (crashed || !turn.takers.isEmpty());
    }
}
