// Launcher. The closing line is printed by run.
public class Prog1
{
   // Runs the database.
   public static void main(String args[]) throws java.io.IOException
   {
      TableTennisPlayerDatabase database = new TableTennisPlayerDatabase();
      database.run();
   }
}
