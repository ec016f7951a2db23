import java.lang.Math;

// One member of the club.
public class TableTennisPlayer
{
   private String name;                 // who it is
   private int rating;                  // USATT rating
   private int adjustmentForTournament; // net points today

   // Makes a member.
   public TableTennisPlayer ( String TableTennisPlayerName, int TTrating )
   {
      this.name = TableTennisPlayerName;
      this.rating = TTrating;
      this.adjustmentForTournament = 0;
   }

   // Gives the rating.
   public int getRating()
   {
      return this.rating;
   }

   // Gives the name.
   public String getName()
   {
      return this.name;
   }

   // Counts one match toward today's net points.
   public void updateAdjustment(int adjustValue)
   {
      adjustmentForTournament = adjustmentForTournament + adjustValue;
   }

   // Makes today's net points official.
   public void updateRating()
   {
      rating = rating + adjustmentForTournament;
   }

   // Gives the text for the list.
   public String toString()
   {
      return getName() + ": " + getRating();
   }

   // Gives the value of a win. Runs off the table past a difference of 3000.
   public int ratingAdjustment ( int loserRating )
   {
      final int level[] = {12, 37, 62, 87, 112, 137, 162, 187, 212, 237, 3000};
      final int expected[] = {8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0};
      final int unexpected[] = {8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50};
      int row = 0;
      while (level[row] < Math.abs(loserRating - rating))
         row++;
      if (loserRating > rating)
         return unexpected[row];
      return expected[row];
   }
}
