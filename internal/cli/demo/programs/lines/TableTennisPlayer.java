// A member of the club, and the points that they have earned today.
public class TableTennisPlayer
{
   private String name;                 // as in the list
   private int rating;                  // before the tournament
   private int adjustmentForTournament; // wins minus losses so far

   // Signs a member up.
   public TableTennisPlayer(String name, int rating)
   {
      this.name = name;
      this.rating = rating;
   }

   // The rating.
   public int getRating() { return rating; }

   // The name.
   public String getName() { return name; }

   // Adds the points of one match.
   public void updateAdjustment(int adjustValue)
   {
      adjustmentForTournament += adjustValue;
   }

   // Closes the tournament.
   public void updateRating()
   {
      rating += adjustmentForTournament;
   }

   // One line of the list.
   public String toString() { return String.format("%s: %d", name, rating); }

   // What beating a player with this rating is worth.
   public int ratingAdjustment(int loserRating)
   {
      final int level[] = {12, 37, 62, 87, 112, 137, 162, 187, 212, 237, 3000};
      final int expected[] = {8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0};
      final int unexpected[] = {8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50};
      int gap = Math.abs(rating - loserRating);
      int row = level.length - 1;
      for (int i = row; i >= 0; i--)
         if (gap <= level[i])
            row = i;
      return loserRating > rating ? unexpected[row] : expected[row];
   }
}
