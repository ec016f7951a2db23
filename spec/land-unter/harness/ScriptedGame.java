import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the student's Table with the student's Player, but chooses every card. README.md
 * describes the script that it reads and the lines, starting with "@", that it adds to the output.
 */
public final class ScriptedGame {
    /** Becomes the names of what [[java.replace]] found in the student's Table. */
    private static final String REPLACED = "$replaced";
    private static final int[] GIVEN_ORDER = {
        4, 23, 8, 11, 3, 16, 21, 14, 0, 6, 18, 15, 19, 9, 5, 12, 13, 2, 17, 7, 10, 20, 1, 22,
    };
    private static final Field PLAYERS = ScriptedMirror.find(Table.class, "players", Player.class);
    private static final int MOST_ASKS = 20;
    private static final int MOST_UNSEATED_ASKS = 1000;

    private static ScriptedGame game;

    final ScriptedPlan plan;
    final ScriptedScreen screen = new ScriptedScreen(System.out);
    final ScriptedProbes probes = new ScriptedProbes(screen);
    /** Round 0 until the first card is played. */
    Turn turn;
    private final List<Turn> turns = new ArrayList<>();
    private final List<ScriptedSeat> seats = new ArrayList<>();
    private Table table;
    /** How often the keyboard has been read since the last card. */
    private int asks;

    /** One card from each player in play, and what came of them. */
    final class Turn {
        final int round;
        final int number;
        final ScriptedSeat leader;
        final Weather[] cards = new Weather[plan.players];
        /** The seats that were given a tide card. */
        final Set<Integer> takers = new HashSet<>();
        /** A seat other than the leader has played. */
        boolean followed;
        /** A level or a life preserver has changed. */
        boolean settled;

        Turn(int round, int number, ScriptedSeat leader) {
            this.round = round;
            this.number = number;
            this.leader = leader;
        }

        boolean isOverFor(ScriptedSeat seat) {
            return cards[seat.number] != null && (settled || followed && seat == leader);
        }

        @Override
        public String toString() {
            return "round " + round + " turn " + number;
        }
    }

    private ScriptedGame(String script) {
        plan = new ScriptedPlan(script);
        turn = new Turn(0, 0, null);
    }

    public static void main(String[] args) throws IOException {
        game = new ScriptedGame(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        game.play();
    }

    private void play() {
        System.setOut(new PrintStream(screen, false, StandardCharsets.UTF_8));
        System.setIn(new Keyboard());
        screen.tell("players " + plan.players);
        if (!plan.decks.isEmpty() && REPLACED.contains("MAGIC_NUMBERS")) {
            screen.tell("decks");
        }
        if (plan.order != null && REPLACED.contains("shuffleTideCard") && hasGivenShuffle()) {
            screen.tell("shuffle");
        } else {
            plan.order = null;
        }
        try {
            probes.tryPlayer();
            List<ScriptedSeat> made = probes.withSparePlayers(this::makeSeats);
            table = new Table(plan.players);
            takeSeats(made);
            table.run();
            end("end");
        } catch (Throwable thrown) {
            end("crash " + describe(thrown));
        }
    }

    private static boolean hasGivenShuffle() {
        try {
            Table.class.getDeclaredMethod("shuffleTideCard");
            return true;
        } catch (NoSuchMethodException hasParameters) {
            return false;
        }
    }

    private static String describe(Throwable thrown) {
        String name = thrown.getClass().getName();
        if (thrown instanceof StackOverflowError) {
            return name; // where a stack overflows differs from run to run
        }
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().contains("Scripted")) {
                return name + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return name;
    }

    /** Stands around the value of MAGIC_NUMBERS. */
    public static int[][] magicNumbers(int[][] given) {
        int[][] rows = given.clone();
        for (int i = 0; i < rows.length; i++) {
            rows[i] = game.plan.decks.getOrDefault(i, rows[i]).clone();
        }
        return rows;
    }

    /**
     * Follows shuffleTideCard, and turns its order into the script's. A program may rely on
     * whether the given method works in place, so that method still runs.
     */
    public static void reshuffle(int[] tide) {
        if (game.plan.order == null || tide == null || tide.length < GIVEN_ORDER.length) {
            return;
        }
        int[] before = new int[GIVEN_ORDER.length];
        for (int i = 0; i < before.length; i++) {
            before[GIVEN_ORDER[i]] = tide[i];
        }
        for (int i = 0; i < before.length; i++) {
            tide[i] = before[game.plan.order[i]];
        }
    }

    private List<ScriptedSeat> makeSeats() {
        List<ScriptedSeat> made = new ArrayList<>();
        for (int i = 0; i < plan.players; i++) {
            made.add(new ScriptedSeat(this, i));
        }
        return made;
    }

    /** Without players whose hands can be read, the game is left to itself, and the judge replays it. */
    private void takeSeats(List<ScriptedSeat> made) {
        List<Player> players = ScriptedMirror.items(PLAYERS, table);
        if (made == null || ScriptedSeat.CARDS == null || players.size() < plan.players
                || players.subList(0, plan.players).contains(null)) {
            return;
        }
        for (ScriptedSeat seat : made) {
            ScriptedMirror.substitute(table, players.get(seat.number), seat.player);
        }
        seats.addAll(made);
    }

    /** A Table may make new players for a round. The harness then cannot follow the game, and says nothing. */
    boolean isSeated() {
        if (seats.isEmpty()) {
            return false;
        }
        for (Player player : ScriptedMirror.<Player>items(PLAYERS, table)) {
            if (player != null && player.getClass() == Player.class) {
                return false;
            }
        }
        return true;
    }

    /** Begins a round if the seat has been dealt new cards, or a turn if it is due, unless the script is over. */
    void beforePlay(ScriptedSeat seat) {
        if (turn.round == 0 || seat.hasNewCards()) {
            turn = new Turn(turn.round + 1, 1, seat);
        } else if (turn.isOverFor(seat)) {
            turn = new Turn(turn.round, turn.number + 1, seat);
        } else {
            return;
        }
        turns.add(turn);
        for (ScriptedSeat each : seats) {
            each.look();
        }
        screen.tell(turn.toString());
        if (plan.endsBefore(turn.round, turn.number)) {
            throw stop("stop");
        }
    }

    void notePlay(ScriptedSeat seat, Weather card) {
        turn.cards[seat.number] = card;
        turn.followed |= seat != turn.leader;
        asks = 0;
        seat.look();
        screen.tell("seat " + seat.number + " plays " + card.getValue());
    }

    void noteChange() {
        if (!isSeated()) {
            return;
        }
        turn.settled = true;
        StringBuilder line = new StringBuilder("state");
        for (ScriptedSeat seat : seats) {
            line.append(' ').append(seat.state());
        }
        screen.tell(line.toString());
    }

    private Error stop(String why) {
        end(why);
        return new Error("the script has ended");
    }

    private void end(String why) {
        if (screen.hasEnded()) {
            return;
        }
        if (table != null) {
            probes.tryTable(table, turns, why.startsWith("crash"));
        }
        screen.tell(why);
        screen.end();
    }

    /** Types the human's answers, one line for each read, so that any number of Scanners works. */
    private final class Keyboard extends InputStream {
        private byte[] line = {};
        private int next;

        @Override
        public int read() {
            if (next == line.length) {
                line = (answer() + "\n").getBytes(StandardCharsets.UTF_8);
                next = 0;
            }
            return line[next++];
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int count = 0;
            while (count < length && (count == 0 || next < line.length)) {
                into[offset + count++] = (byte) read();
            }
            return count;
        }

        private int answer() {
            if (screen.hasEnded()) {
                System.exit(0); // the program has caught the Error that was to stop it
            }
            if (!isSeated()) {
                countAsk(MOST_UNSEATED_ASKS);
                screen.tell("types 0");
                return 0;
            }
            countAsk(MOST_ASKS);
            ScriptedSeat human = seats.get(0);
            Weather card = human.nextCard();
            int position = Math.max(0, human.hand().indexOf(card));
            // A program that refuses the position may count from 1, or want the card's number.
            int[] answers = {position, position + 1, 0, card == null ? 0 : card.getValue()};
            int answer = answers[(asks - 1) % answers.length];
            screen.tell("types " + answer);
            return answer;
        }

        private void countAsk(int most) {
            if (++asks > most) {
                throw stop("crash the program keeps asking");
            }
        }
    }
}
