/**
 * A rated player. Points won and lost are set aside until the tournament ends,
 * so that every match is priced from the rating the player arrived with.
 */
public class TableTennisPlayer {
    private String name; // spelled as in the input
    private int rating; // stays the same while the tournament lasts
    private int adjustmentForTournament; // points won so far, less points lost

    /** Creates a player who has played no match yet. */
    public TableTennisPlayer(String playerName, int playerRating) {
        name = playerName;
        rating = playerRating;
        adjustmentForTournament = 0;
    }

    /** Returns the rating, without the points that are set aside. */
    public int getRating() {
        return rating;
    }

    /** Returns the player's name. */
    public String getName() {
        return name;
    }

    /** Sets aside the points of one match: positive for a win, negative for a loss. */
    public void updateAdjustment(int adjustValue) {
        adjustmentForTournament += adjustValue;
    }

    /** Ends the tournament by moving the points set aside into the rating. */
    public void updateRating() {
        rating += adjustmentForTournament;
        adjustmentForTournament = 0;
    }

    /** Returns the player's line in a listing, such as "ANN: 1500". */
    @Override
    public String toString() {
        return name + ": " + rating;
    }

    /** Returns the points that change hands when this player beats one rated loserRating. */
    public int ratingAdjustment(int loserRating) {
        final int NUMBER_OF_LEVELS = 11;
        final int[] level = {12, 37, 62, 87, 112, 137, 162, 187, 212, 237, 3000};
        final int[] expected = {8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0};
        final int[] unexpected = {8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50};

        int difference = Math.abs(rating - loserRating);
        int band = 0;
        // The last band has no upper end, so the search stops there in any case.
        while (band < NUMBER_OF_LEVELS - 1 && difference > level[band]) {
            band++;
        }
        return rating >= loserRating ? expected[band] : unexpected[band];
    }
}
