package kolmeyleisinta;

record Sana(String teksti, int maara) implements Comparable<Sana> {
    public int compareTo(Sana toinen) {
        return maara != toinen.maara ? toinen.maara - maara : teksti.length() - toinen.teksti.length();
    }
}
