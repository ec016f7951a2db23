import java.util.Arrays;
import java.util.Scanner;

// Reads the tournament a line at a time. The course's launcher starts it.
public class TableTennisPlayerDatabase
{
   private TableTennisPlayer list[]; // everyone in the club
   Scanner stdin;                    // the input

   // The whole program.
   public void run()
   {
      stdin = new Scanner(System.in);
      list = new TableTennisPlayer[Integer.parseInt(fields()[0])];
      for (int i = 0; i < list.length; i++)
      {
         String entry[] = fields();
         list[i] = new TableTennisPlayer(entry[1], Integer.parseInt(entry[0]));
      }
      show("Current");
      System.out.println("Processing Player's Matches for a Tournament");
      int number = 0;
      for (String line[] = fields(); !line[0].equals("FINISHED!"); line = fields())
         results(++number, line);
      Arrays.stream(list).forEach(TableTennisPlayer::updateRating);
      show("Updated");
   }

   // The next line, in words.
   private String[] fields()
   {
      return stdin.nextLine().trim().split("\\s+");
   }

   // Prints the club.
   private void show(String which)
   {
      System.out.println(which + " List");
      System.out.println("The Table Tennis Players with their ratings are:");
      Arrays.stream(list).forEach(System.out::println);
   }

   // Handles one player's line.
   private void results(int number, String line[])
   {
      TableTennisPlayer who = Arrays.stream(list).filter(p -> p.getName().equals(line[0])).findFirst().orElse(null);
      System.out.printf("Player Number %d --- %s%s%n", number, line[0],
            who == null ? " is not in list! No results processed." : "");
      for (int i = 1; who != null && i < line.length - 1; i++)
         match(who, Integer.parseInt(line[i]));
   }

   // Handles one match.
   private void match(TableTennisPlayer who, int result)
   {
      boolean won = result > 0;
      int other = Math.abs(result);
      int points = won ? who.ratingAdjustment(other) : new TableTennisPlayer("", other).ratingAdjustment(who.getRating());
      who.updateAdjustment(won ? points : -points);
      if (points == 0)
         System.out.printf("No adjustment necessary for %s as ratings differential is too large.%n", who.getName());
      else
         System.out.printf("Adjusting ratings %s by %d for %s; he/she has %s a player of rating %d.%n",
               won ? "upward" : "downward", points, who.getName(), won ? "beaten" : "lost to", other);
   }
}
