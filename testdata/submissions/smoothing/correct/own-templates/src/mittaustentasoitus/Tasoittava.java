package mittaustentasoitus;

import java.util.List;

interface Tasoittava {
    List<Double> tasoita(List<Henkilo> henkilotiedot);
}
