import java.util.Scanner;

/** Reads a club's players and one tournament's results, and reports the new ratings. */
public class TableTennisPlayerDatabase {
    private TableTennisPlayer[] list; // the players, in input order
    Scanner stdin; // the source of players and results

    /** Rates the tournament on standard input. */
    public void run() throws java.io.IOException {
        stdin = new Scanner(System.in);
        readPlayers();
        printPlayers("Current List");
        processTournament();
        updateRatings();
        printPlayers("Updated List");
    }

    /** Reads the number of players, then a rating and a name for each. */
    private void readPlayers() {
        list = new TableTennisPlayer[stdin.nextInt()];
        for (int i = 0; i < list.length; i++) {
            int rating = stdin.nextInt();
            list[i] = new TableTennisPlayer(stdin.next(), rating);
        }
    }

    /** Prints every player under the given title. */
    private void printPlayers(String title) {
        System.out.println(title);
        System.out.println("The Table Tennis Players with their ratings are:");
        for (TableTennisPlayer player : list) {
            System.out.println(player);
        }
    }

    /** Handles each line of results, up to the end marker. */
    private void processTournament() {
        System.out.println("Processing Player's Matches for a Tournament");
        int playerNumber = 0;
        String name = stdin.next();
        while (!name.equals("FINISHED!")) {
            playerNumber++;
            processResults(playerNumber, name);
            name = stdin.next();
        }
    }

    /** Handles the results that follow one name. Unknown names are numbered too. */
    private void processResults(int playerNumber, String name) {
        String heading = "Player Number " + playerNumber + " --- " + name;
        TableTennisPlayer player = find(name);
        if (player == null) {
            System.out.println(heading + " is not in list! No results processed.");
            skipResults();
            return;
        }
        System.out.println(heading);
        for (int result = stdin.nextInt(); result != 0; result = stdin.nextInt()) {
            processMatch(player, result);
        }
    }

    /** Discards results up to and including the zero that ends them. */
    private void skipResults() {
        int result = stdin.nextInt();
        while (result != 0) {
            result = stdin.nextInt();
        }
    }

    /** Scores one match. The result is the opponent's rating, negated for a loss. */
    private void processMatch(TableTennisPlayer player, int result) {
        boolean won = result > 0;
        // Only a winner can price a match, so the opponent needs an object too.
        TableTennisPlayer opponent = new TableTennisPlayer("", Math.abs(result));
        int change = won
                ? player.ratingAdjustment(opponent.getRating())
                : -opponent.ratingAdjustment(player.getRating());
        player.updateAdjustment(change);
        printMatch(player.getName(), change, opponent.getRating());
    }

    /** Prints what one match did to the named player's rating. */
    private void printMatch(String name, int change, int opponentRating) {
        if (change > 0) {
            System.out.println("Adjusting ratings upward by " + change + " for " + name
                    + "; he/she has beaten a player of rating " + opponentRating + ".");
        } else if (change < 0) {
            System.out.println("Adjusting ratings downward by " + -change + " for " + name
                    + "; he/she has lost to a player of rating " + opponentRating + ".");
        } else {
            System.out.println("No adjustment necessary for " + name
                    + " as ratings differential is too large.");
        }
    }

    /** Returns the player with exactly this name, or null if there is none. */
    private TableTennisPlayer find(String name) {
        for (TableTennisPlayer player : list) {
            if (player.getName().equals(name)) {
                return player;
            }
        }
        return null;
    }

    /** Gives every player the points of the whole tournament. */
    private void updateRatings() {
        for (TableTennisPlayer player : list) {
            player.updateRating();
        }
    }
}
