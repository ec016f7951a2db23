package perintaa;

public interface Aanteleva {
    public abstract void aantele();
}
