package umpire.javac;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory. */
final class Source extends SimpleJavaFileObject {
    /** The position in the request, by which replies refer to it. */
    final int index;
    final boolean root;
    /** The binary names of the top-level classes for which javac may load this file. */
    final List<String> offers;
    private final String name;
    private final String text;

    private Source(int index, String name, String text, boolean root, List<String> offers) {
        super(uri(index, name), Kind.SOURCE);
        this.index = index;
        this.name = name;
        this.text = text;
        this.root = root;
        this.offers = offers;
    }

    static List<Source> readAll(Wire wire) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (int n = wire.readNumber(); n > 0; n--) {
            sources.add(new Source(sources.size(), wire.readText(), wire.readText(), wire.readFlag(), wire.readTexts()));
        }
        return sources;
    }

    /** Returns this file as the one to load for a single class. */
    Source offering(String binaryName) {
        return new Source(index, name, text, root, List.of(binaryName));
    }

    /** Returns the index of a source that javac has wrapped, as in its events and trees. */
    static int indexOf(JavaFileObject file) {
        return Integer.parseInt(file.toUri().getPath().split("/")[1]);
    }

    private static URI uri(int index, String name) {
        try {
            return new URI("source", null, "/" + index + "/" + name, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Source source && source.index == index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
