package kolmeyleisinta;

import java.util.List;

interface ToistonTunnistin {
    List<String> yleisetSanat(List<String> sanat);
}
