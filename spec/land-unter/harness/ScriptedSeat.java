import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * The student's own Player, watched, and with its choices made for it. Every call runs the student's
 * code, and counts only by what it changes.
 */
final class ScriptedSeat {
    /** The field that holds a hand, or null if there is none that can be read. */
    static final Field CARDS = ScriptedMirror.find(Player.class, "cards", Weather.class);

    private final ScriptedGame game;
    final int number;
    final Player player;
    /** The values in the hand when a card was last played at the table. */
    private Set<Integer> seen = Set.of();
    /** The last round in which the seat played, how many cards it played in it, and those that it did not. */
    private int round;
    private int plays;
    private List<Weather> unplayed;
    /** True while the student's Player plays a card, and so may call itself. */
    private boolean playing;
    private final Callable<State> getters = State::new;

    ScriptedSeat(ScriptedGame game, int number) {
        this.game = game;
        this.number = number;
        player = new Watched(this);
    }

    /** Has no member of its own but the seat, so that none can clash with the student's. */
    private static final class Watched extends Player {
        /** Null while the student's constructor runs. */
        private final ScriptedSeat seat;

        Watched(ScriptedSeat seat) {
            super(ScriptedProbes.HUMAN);
            this.seat = seat;
        }

        @Override
        public void addCard(Weather card) {
            super.addCard(card);
            if (seat != null) {
                seat.noteTakingBack();
            }
        }

        @Override
        public void setTideLevel(int level) {
            State before = seat == null ? null : seat.state();
            super.setTideLevel(level);
            // No tide card is 0.
            if (before != null && level > 0) {
                seat.noteTide(before, level);
            }
        }

        @Override
        public void decreaseLifePreservers() {
            State before = seat == null ? null : seat.state();
            super.decreaseLifePreservers();
            if (before != null && !before.out) {
                seat.noteLoss(before);
            }
        }

        @Override
        public Weather playCard(int index) {
            return seat.playing ? super.playCard(index) : seat.play(index);
        }

        @Override
        public Weather playRandomCard() {
            return seat.playing ? super.playRandomCard() : seat.play(null);
        }
    }

    /** What the student's getters say. */
    final class State {
        final int level = player.getTideLevel();
        final int preservers = player.getLifePreservers();
        final boolean out = player.isEliminated();

        @Override
        public String toString() {
            return level + "/" + preservers + (out ? "/out" : "");
        }
    }

    /** Returns null if a getter throws. */
    State state() {
        return game.screen.quietly(getters);
    }

    private void noteTide(State before, int level) {
        game.turn.takers.add(number);
        State after = state();
        // The level of a player who is out counts for nothing.
        if (before.out || after == null) {
            return;
        }
        if (after.level != before.level) {
            game.noteChange();
        }
        if (after.level != level) {
            game.screen.tell("faulty setTideLevel in " + game.turn);
        }
    }

    private void noteLoss(State before) {
        State after = state();
        if (after == null) {
            return;
        }
        game.noteChange();
        boolean right = before.preservers > 0 ? !after.out && after.preservers == before.preservers - 1 : after.out;
        if (!right) {
            game.screen.tell("faulty decreaseLifePreservers in " + game.turn);
        }
    }

    /** Answers playCard, or playRandomCard if there is no index. */
    private Weather play(Integer index) {
        if (!game.isSeated()) {
            return playOwn(index);
        }
        State state = state();
        if (state != null && state.out) {
            // A Table may ask everybody for a card. Only the tides can show whether it counts, most of all a high one.
            List<Weather> hand = hand();
            return take(index, hand.isEmpty() ? null : Collections.max(hand, Comparator.comparing(Weather::getValue)));
        }
        game.beforePlay(this);
        if (round != game.turn.round) {
            round = game.turn.round;
            plays = 0;
            unplayed = hand();
            tellHand();
        }
        Weather wanted = game.plan.choose(round, plays + 1, number, unplayed);
        Weather card = index == null && wanted != null ? insistOn(wanted) : take(index, wanted);
        if (card != null) {
            plays++;
            unplayed.remove(card);
            game.notePlay(this, card);
        }
        return card;
    }

    private Weather playOwn(Integer index) {
        playing = true;
        try {
            return index == null ? player.playRandomCard() : player.playCard(index);
        } finally {
            playing = false;
        }
    }

    /** Has the student's method take a card, and exchanges it for the wanted one unless the human chose it. */
    private Weather take(Integer index, Weather wanted) {
        Weather taken = playOwn(index);
        if (taken == null || wanted == null || number == 0 && index != null) {
            return taken;
        }
        List<Weather> slots = ScriptedMirror.items(CARDS, player);
        if (!slots.contains(taken) && slots.contains(wanted)) {
            slots.set(slots.indexOf(wanted), taken);
        }
        return wanted;
    }

    /** playRandomCard may fail by chance alone, and a script must always give the same game. */
    private Weather insistOn(Weather wanted) {
        try {
            take(null, wanted);
        } catch (RuntimeException failure) {
            // The method has a rule of its own.
        }
        return wanted;
    }

    /** A card that is back in the hand before the tides are taken has not been played. */
    private void noteTakingBack() {
        Weather card = game.turn.cards[number];
        if (card == null || game.turn.settled || playing) {
            return;
        }
        if (!seen.contains(card.getValue()) && values().contains(card.getValue())) {
            plays--;
            unplayed.add(card);
            game.turn.cards[number] = null;
            game.screen.tell("seat " + number + " takes back " + card.getValue());
            look();
        }
    }

    private void tellHand() {
        StringBuilder line = new StringBuilder("seat " + number + " holds");
        for (Weather card : unplayed) {
            line.append(' ').append(card.getValue());
        }
        Integer worth = game.probes.worth(unplayed);
        game.screen.tell(line + (worth == null ? "" : " worth " + worth));
    }

    /** Returns the card that the seat is to play next, or null. */
    Weather nextCard() {
        if (round == game.turn.round && !hasNewCards()) {
            return game.plan.choose(round, plays + 1, number, unplayed);
        }
        return game.plan.choose(game.turn.round + (hasNewCards() ? 1 : 0), 1, number, hand());
    }

    void look() {
        seen = values();
    }

    boolean hasNewCards() {
        return !seen.containsAll(values());
    }

    private Set<Integer> values() {
        Set<Integer> values = new HashSet<>();
        for (Weather card : hand()) {
            values.add(card.getValue());
        }
        return values;
    }

    List<Weather> hand() {
        List<Weather> hand = new ArrayList<>(ScriptedMirror.<Weather>items(CARDS, player));
        hand.removeAll(Collections.singleton(null));
        return hand;
    }
}
