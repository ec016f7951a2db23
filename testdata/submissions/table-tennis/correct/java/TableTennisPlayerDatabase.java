import java.util.Scanner;

// The club's members, read a line at a time.
public class TableTennisPlayerDatabase
{
   private TableTennisPlayer list[]; // the members
   Scanner stdin;                    // the keyboard

   // Does the whole job.
   public void run() throws java.io.IOException
   {
      stdin = new Scanner(System.in);
      load();
      System.out.println("Current List");
      show();
      System.out.println("Processing Player's Matches for a Tournament");
      boolean done = false;
      int playerNumber = 0;
      while (!done)
         done = oneLine(++playerNumber);
      for (int i = 0; i < list.length; i++)
         list[i].updateRating();
      System.out.println("Updated List");
      show();
      System.out.println("Normal Termination of Program 1");
   }

   // Splits the next line into words.
   private String[] words()
   {
      return stdin.nextLine().trim().split("\\s+");
   }

   // Fills the list.
   private void load()
   {
      list = new TableTennisPlayer[Integer.parseInt(words()[0])];
      for (int i = 0; i < list.length; i++)
      {
         String record[] = words();
         list[i] = new TableTennisPlayer(record[1], Integer.parseInt(record[0]));
      }
   }

   // Writes the list.
   private void show()
   {
      System.out.println("The Table Tennis Players with their ratings are:");
      for (int i = 0; i < list.length; i++)
         System.out.println(list[i].toString());
   }

   // Gives the place of a name in the list, or -1.
   private int find(String name)
   {
      int place = list.length - 1;
      while (place >= 0 && name.compareTo(list[place].getName()) != 0)
         place--;
      return place;
   }

   // Deals with one line, and tells whether it was the last.
   private boolean oneLine(int playerNumber)
   {
      String line[] = words();
      if (line[0].equals("FINISHED!"))
         return true;
      System.out.print("Player Number " + playerNumber + " --- " + line[0]);
      int place = find(line[0]);
      System.out.println(place < 0 ? " is not in list! No results processed." : "");
      for (int i = 1; place >= 0 && i < line.length - 1; i++)
      {
         int other = Integer.parseInt(line[i]);
         TableTennisPlayer member = list[place];
         if (other > 0)
            record(member, member.ratingAdjustment(other), other);
         else
            record(member, -new TableTennisPlayer(null, -other).ratingAdjustment(member.getRating()), -other);
      }
      return false;
   }

   // Books the points of a match and announces them.
   private void record(TableTennisPlayer member, int points, int other)
   {
      member.updateAdjustment(points);
      if (points == 0)
         System.out.printf("No adjustment necessary for %s as ratings differential is too large.%n", member.getName());
      else
         System.out.printf("Adjusting ratings %s by %d for %s; he/she has %s a player of rating %d.%n",
               points > 0 ? "upward" : "downward", Math.abs(points), member.getName(),
               points > 0 ? "beaten" : "lost to", other);
   }
}
