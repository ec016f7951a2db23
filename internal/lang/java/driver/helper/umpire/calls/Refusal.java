package umpire.calls;

/** A step that cannot be taken. Its message is the line to report. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    static final String SKIPPED = "skipped";

    Refusal(String line) {
        super(line, null, false, false);
    }

    static Refusal impossible(String why) {
        return new Refusal("impossible: " + Describer.quote(why));
    }
}
