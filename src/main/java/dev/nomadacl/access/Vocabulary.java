package dev.nomadacl.access;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scopes, levels and capabilities of one version of Nomad. Immutable: make one for a server and keep it. */
public final class Vocabulary {
    private final Release release;
    private final Map<Scope, Terms> terms = new EnumMap<>(Scope.class);
    private final List<Scope> scopes;

    private Vocabulary(Release release) {
        this.release = release;
        Stream.of(Scope.values())
                .filter(scope -> release.atLeast(scope.since()))
                .forEach(scope -> terms.put(scope, Grammar.terms(scope, release)));
        this.scopes = List.copyOf(terms.keySet());
    }

    public static Vocabulary of(Release release) {
        return new Vocabulary(release);
    }

    public static Vocabulary of(String version) {
        return of(Release.parse(version));
    }

    public Release release() {
        return release;
    }

    /** The scopes that this version has. */
    public List<Scope> scopes() {
        return scopes;
    }

    public boolean has(Scope scope) {
        return terms.containsKey(scope);
    }

    /** Throws an {@link IllegalArgumentException} if this version lacks the scope. */
    public Terms terms(Scope scope) {
        Terms found = terms.get(scope);
        if (found == null) {
            throw new IllegalArgumentException(lacks(scope));
        }
        return found;
    }

    String lacks(Scope scope) {
        return Wording.needs(scope.key(), scope.since(), release);
    }
}
