package mittaustentasoitus;

import java.util.*;

class MittaustenTasoittaja1 implements Tasoittava {
    MittaustenTasoittaja1() {
    }

    public List<Double> tasoita(List<Henkilo> henkilotiedot) {
        LinkedList<Double> tulos = new LinkedList<>();
        tulos.add(henkilotiedot.get(0).sykeLiukulukuna());
        while (henkilotiedot.size() > 2) {
            int summa = henkilotiedot.remove(0).getSyke() + henkilotiedot.get(0).getSyke() + henkilotiedot.get(1).getSyke();
            System.out.println("summa " + summa);
            tulos.add(Math.round(summa * 100 / 3.0) / 100.0);
        }
        if (henkilotiedot.size() == 2) {
            tulos.add(henkilotiedot.get(1).sykeLiukulukuna());
        }
        return tulos;
    }
}
