import java.util.List;

/** Finds the three commonest words of a list. */
public interface ToistonTunnistin {
    List<String> yleisetSanat(List<String> sanat);
}
