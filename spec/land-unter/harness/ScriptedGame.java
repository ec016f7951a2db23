import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the student's Table with the student's Player, but chooses every card. README.md
 * describes the script that it reads and the lines, starting with "@", that it adds to the output.
 */
public final class ScriptedGame {
    /** Becomes the names of what [[java.replace]] found in the student's Table. */
    private static final String REPLACED = "$replaced";
    private static final int[] GIVEN_ORDER = {4, 23, 8, 11, 3, 16, 21, 14, 0, 6, 18, 15, 19, 9, 5, 12, 13, 2, 17, 7, 10, 20, 1, 22};
    private static final int MOST_ASKS = 20;
    private static final int MOST_UNSEATED_ASKS = 1000;

    private static ScriptedGame game;

    private int playerCount;
    private final Map<Integer, int[]> decks = new HashMap<>();
    private int[] order;
    /** The value of each seat's card, or 0, by round and turn. */
    private final Map<List<Integer>, int[]> plays = new HashMap<>();
    private int lastRound = Integer.MAX_VALUE;
    private int lastTurn = Integer.MAX_VALUE;

    private final Screen screen = new Screen(System.out);
    private final List<Seat> seats = new ArrayList<>();
    private Table table;
    private int round = 1;
    private boolean roundHasPlays;
    private int asks;

    private ScriptedGame(String script) {
        for (String line : script.split("\n")) {
            String[] words = line.trim().split("\\s+");
            switch (words[0]) {
                case "players":
                    playerCount = Integer.parseInt(words[1]);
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

    public static void main(String[] args) throws IOException {
        game = new ScriptedGame(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
        game.play();
    }

    private void play() {
        if (!decks.isEmpty() && REPLACED.contains("MAGIC_NUMBERS")) {
            screen.tell("decks");
        }
        if (order != null && REPLACED.contains("shuffleTideCard") && hasGivenShuffle()) {
            screen.tell("shuffle");
        } else {
            order = null;
        }
        System.setOut(new PrintStream(screen, false, StandardCharsets.UTF_8));
        System.setIn(new Keyboard());
        try {
            table = new Table(playerCount);
            takeSeats();
            table.run();
            screen.end(null);
        } catch (Throwable thrown) {
            screen.end("crash " + describe(thrown));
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
        for (StackTraceElement frame : thrown.getStackTrace()) {
            // Where a stack overflows differs from run to run.
            if (frame.getModuleName() == null && !frame.getClassName().contains("ScriptedGame") && !(thrown instanceof StackOverflowError)) {
                return thrown.getClass().getName() + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return thrown.getClass().getName();
    }

    /** Stands around the value of MAGIC_NUMBERS. */
    public static int[][] magicNumbers(int[][] given) {
        int[][] rows = given.clone();
        for (int i = 0; i < rows.length; i++) {
            rows[i] = game.decks.getOrDefault(i, rows[i]).clone();
        }
        return rows;
    }

    /**
     * Follows shuffleTideCard, and turns its order into the script's. A program may rely on
     * whether the given method works in place, so that method still runs.
     */
    public static void reshuffle(int[] tide) {
        if (game.order == null || tide == null || tide.length < GIVEN_ORDER.length) {
            return;
        }
        int[] before = new int[GIVEN_ORDER.length];
        for (int i = 0; i < before.length; i++) {
            before[GIVEN_ORDER[i]] = tide[i];
        }
        for (int i = 0; i < before.length; i++) {
            tide[i] = before[game.order[i]];
        }
    }

    /** Puts a Seat in each player's place, unless the constructor has made no players. */
    private void takeSeats() throws IllegalAccessException {
        List<Player> players = items(table, Table.class, "players", Player.class);
        if (players.size() < playerCount || players.subList(0, playerCount).contains(null)) {
            return;
        }
        screen.muted = true;
        for (int i = 0; i < playerCount; i++) {
            Seat seat = new Seat(i);
            for (Field field : Player.class.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    // A wrong name is paid for in the rule on names alone.
                    boolean isName = field.getName().equals("name") && field.getType() == String.class;
                    field.set(seat, isName ? i == 0 ? "Anya Forger" : "AI " + i : field.get(players.get(i)));
                }
            }
            seat.ready = true;
            players.set(i, seat);
            seats.add(seat);
        }
        screen.muted = false;
    }

    /** Returns a view of the array or list that a field holds: the field of that name, or else one of that type. */
    @SuppressWarnings("unchecked")
    private static <T> List<T> items(Object owner, Class<?> type, String name, Class<T> item) {
        Object found = null;
        for (Field field : type.getDeclaredFields()) {
            boolean fits = field.getType().getComponentType() == item || field.getGenericType().getTypeName().endsWith("<" + item.getName() + ">");
            if (field.getName().equals(name) || found == null && fits) {
                try {
                    field.setAccessible(true);
                    found = field.get(owner);
                } catch (IllegalAccessException impossible) {
                    throw new AssertionError(impossible);
                }
            }
        }
        if (found instanceof List) {
            return (List<T>) found;
        }
        return found instanceof Object[] ? Arrays.asList((T[]) found) : new ArrayList<>();
    }

    private Error stop(String why) {
        if (screen.ended) {
            System.exit(0); // the program caught the first one
        }
        screen.end(why);
        return new Error("the script has ended");
    }

    private void noteState() {
        StringBuilder state = new StringBuilder("state");
        for (Seat seat : seats) {
            state.append(' ').append(seat.getTideLevel()).append('/').append(seat.getLifePreservers()).append(seat.isEliminated() ? "/out" : "");
        }
        screen.state = state.toString();
    }

    /** The student's own Player, watched, and with its choices made for it. */
    private static final class Seat extends Player {
        private final int number;
        private final List<Weather> spent = new ArrayList<>();
        /** False while the student's Player is being constructed or plays a card, and so may call itself. */
        private boolean ready;
        /** The last round in which the hand was told. */
        private int told;

        Seat(int number) {
            super("");
            this.number = number;
        }

        @Override
        public void addCard(Weather card) {
            if (ready && game.roundHasPlays) {
                game.round++;
                game.roundHasPlays = false;
                for (Seat seat : game.seats) {
                    seat.spent.clear();
                }
            }
            super.addCard(card);
        }

        @Override
        public void setTideLevel(int level) {
            super.setTideLevel(level);
            if (ready && level != 0) {
                game.noteState();
            }
        }

        @Override
        public void decreaseLifePreservers() {
            super.decreaseLifePreservers();
            if (ready) {
                game.noteState();
            }
        }

        @Override
        public void printHand() {
            if (number == 0) {
                super.printHand();
            }
        }

        @Override
        public Weather playCard(int index) {
            return ready ? play(index, false) : super.playCard(index);
        }

        @Override
        public Weather playRandomCard() {
            return ready ? play(0, true) : super.playRandomCard();
        }

        private Weather play(int index, boolean atRandom) {
            Weather wanted = prepare();
            Weather played;
            ready = false;
            try {
                if (number == 0 && !atRandom) {
                    played = super.playCard(index);
                } else if (wanted == null || isEliminated()) {
                    // A Table may ask everybody, and rely on a null from those who are out.
                    played = atRandom ? super.playRandomCard() : super.playCard(index);
                    played = played == null || wanted == null ? played : exchange(played, wanted);
                } else {
                    played = exchange(tryToPlay(wanted), wanted);
                }
            } finally {
                ready = true;
            }
            if (played != null) {
                spent.add(played);
                game.roundHasPlays = true;
                game.asks = 0;
                game.screen.tell("seat " + number + " plays " + played.getValue());
            }
            return played;
        }

        /** The Table did not ask for this position, so it must not suffer if playCard fails at it. */
        private Weather tryToPlay(Weather card) {
            try {
                return super.playCard(hand().indexOf(card));
            } catch (RuntimeException failure) {
                return null;
            }
        }

        /** Puts the card that was taken back in the place of the one that should have been. */
        private Weather exchange(Weather taken, Weather wanted) {
            List<Weather> slots = slots();
            if (taken != null && !slots.contains(taken) && slots.contains(wanted)) {
                slots.set(slots.indexOf(wanted), taken);
            }
            return wanted;
        }

        /** Ends the game if the script is over, and otherwise returns the card to play next, or null. */
        private Weather prepare() {
            int turn = spent.size() + 1;
            if (game.round > game.lastRound || game.round == game.lastRound && turn > game.lastTurn) {
                throw game.stop("stop");
            }
            List<Weather> hand = hand();
            if (told != game.round) {
                told = game.round;
                tellHand(hand);
            }
            int[] values = game.plays.get(List.of(game.round, turn));
            Weather lowest = null;
            hand.removeAll(spent);
            for (Weather card : hand) {
                if (values != null && number < values.length && card.getValue() == values[number]) {
                    return card;
                }
                lowest = lowest == null || card.getValue() < lowest.getValue() ? card : lowest;
            }
            return lowest;
        }

        private void tellHand(List<Weather> hand) {
            StringBuilder line = new StringBuilder("seat " + number + " holds");
            for (Weather card : hand) {
                line.append(' ').append(card.getValue());
            }
            game.screen.muted = true;
            String worth;
            try {
                Player fresh = new Player("");
                for (Weather card : hand) {
                    fresh.addCard(card);
                }
                fresh.calcLifePreservers();
                worth = " worth " + fresh.getLifePreservers();
            } catch (RuntimeException failure) {
                worth = "";
            }
            game.screen.muted = false;
            game.screen.tell(line + worth);
        }

        private List<Weather> slots() {
            return items(this, Player.class, "cards", Weather.class);
        }

        private List<Weather> hand() {
            List<Weather> hand = new ArrayList<>();
            for (Weather card : slots()) {
                if (card != null) {
                    hand.add(card);
                }
            }
            return hand;
        }
    }

    /** Types the human's answers, one line for each read, so that any number of Scanners works. */
    private static final class Keyboard extends InputStream {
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

        private static int answer() {
            boolean seated = !game.seats.isEmpty() && items(game.table, Table.class, "players", Player.class).contains(game.seats.get(0));
            if (++game.asks > (seated ? MOST_ASKS : MOST_UNSEATED_ASKS)) {
                throw game.stop("crash the program keeps asking");
            }
            if (!seated) {
                return 0;
            }
            Seat human = game.seats.get(0);
            int position = Math.max(0, human.hand().indexOf(human.prepare()));
            // A program that refuses the position may count from 1.
            return game.asks <= 2 ? position + game.asks - 1 : 0;
        }
    }

    /** Passes the program's output on, and puts the harness's lines between its own. */
    private static final class Screen extends OutputStream {
        private final PrintStream out;
        /** The latest state, if it has not been told. */
        private String state;
        private boolean muted;
        private boolean ended;
        private boolean inLine;

        Screen(PrintStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (!muted && !ended && length > 0) {
                tell(null);
                out.write(bytes, offset, length);
                inLine = bytes[offset + length - 1] != '\n';
            }
        }

        void tell(String news) {
            for (String line : new String[] {state, news}) {
                if (line != null && !ended) {
                    out.print((inLine ? "\n@ " : "@ ") + line + "\n");
                    inLine = false;
                }
            }
            state = null;
        }

        void end(String why) {
            tell(why);
            out.flush();
            ended = true;
        }
    }
}
