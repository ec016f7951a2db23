/** Follows a student's classes. The switch has the number of the edit and that of the turns, in ten digits each. */
final class UmpireEditsNAME {
    private static final int EDIT;
    private static final int LATELY;
    private static int left;
    private static int first = 1 << 20;

    static {
        byte[] setting = new byte[20];
        try (java.io.FileInputStream in = new java.io.FileInputStream("SWITCH")) {
            in.read(setting);
        } catch (java.io.IOException e) {
            throw new java.lang.Error(e);
        }
        EDIT = java.lang.Integer.parseInt(new java.lang.String(setting, 0, 10));
        left = java.lang.Integer.parseInt(new java.lang.String(setting, 10, 10));
        LATELY = left / 2;
    }

    static int edit() {
        return EDIT;
    }

    static boolean turn(int line) {
        if (--left < LATELY) {
            first = java.lang.Math.min(first, line);
            if (left < 0) {
                throw new java.lang.Error("out of turns in file NAME at line " + first);
            }
        }
        return true;
    }
}
