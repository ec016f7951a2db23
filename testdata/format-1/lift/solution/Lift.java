public class Lift {
    private int room;

    public Lift(int maxWeight) { room = maxWeight; }

    public boolean enter(int weight) {
        if (weight > room) return false;
        room -= weight;
        return true;
    }
}
