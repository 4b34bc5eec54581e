package dev.nomadacl.access;

import dev.nomadacl.text.Version;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scopes, levels and capabilities of one version of Nomad. Immutable: make one for a server and keep it. */
public final class Vocabulary {
    private final Version version;
    private final Map<Scope, Terms> terms = new EnumMap<>(Scope.class);
    private final List<Scope> scopes;

    private Vocabulary(Version version) {
        this.version = version;
        Stream.of(Scope.values())
                .filter(scope -> version.atLeast(scope.since()))
                .forEach(scope -> terms.put(scope, Grammar.terms(scope, version)));
        this.scopes = List.copyOf(terms.keySet());
    }

    public static Vocabulary of(Version version) {
        return new Vocabulary(version);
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
        return Wording.needs(scope.key(), scope.since(), version);
    }

    /** Blocks without a label became an error in patch releases of three lines at once. */
    boolean requiresLabels() {
        return since(1, 5, 7) || (since(1, 4, 11) && !since(1, 5, 0));
    }

    boolean refusesLeadingSlash() {
        return since(1, 8, 3);
    }

    /** Only a save is refused: a policy that an older version stored keeps working. */
    boolean refusesStrayBlocks() {
        return since(1, 11, 0);
    }

    private boolean since(int major, int minor, int patch) {
        return version.atLeast(new Version(major, minor, patch));
    }
}
