package dev.nomadacl.access;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** "May it do this?", checked against the server's vocabulary. */
public final class Question {
    private static final int LONGEST_NAME = 128;

    private final Terms terms;
    private final Label target;
    private final String capability;
    private final List<Long> sufficient;

    private Question(Terms terms, Label target, String capability) {
        this.terms = terms;
        this.target = target;
        this.capability = capability;
        this.sufficient = StandIns.sufficient(terms, capability);
    }

    /**
     * Takes the parameters of a request as they come. A name or path is ignored where the scope has none.
     *
     * @param scope a block's name, or {@code variables}
     * @param name the namespace, node pool or host volume
     * @param capability for node and the like, the level
     * @throws IllegalArgumentException with a sentence for the user, if the question makes no sense on this version
     */
    public static Question of(
            Vocabulary vocabulary,
            @Nullable String scope,
            @Nullable String name,
            @Nullable String path,
            @Nullable String capability) {
        Terms terms = vocabulary.terms(scope(vocabulary, given(scope, "scope")));
        Label target = Label.of(
                terms.scope().named()
                        ? name(terms.scope(), given(name, terms.scope().noun()))
                        : "",
                terms.scope() == Scope.VARIABLES ? path(given(path, "variable's path")) : "");
        return new Question(terms, target, capability(terms, given(capability, "capability")));
    }

    public Scope scope() {
        return terms.scope();
    }

    public String name() {
        return target.name();
    }

    public String path() {
        return target.path();
    }

    public String capability() {
        return capability;
    }

    /** Such as {@code alloc-exec in namespace "prod"}. */
    @Override
    public String toString() {
        return capability + (scope() == Scope.NAMESPACE ? " in " : " on ") + target.heading(scope());
    }

    Terms terms() {
        return terms;
    }

    Label target() {
        return target;
    }

    /** The capability itself. */
    long wanted() {
        return sufficient.get(0);
    }

    /** The capabilities with which merged rules pass this question, or 0 if they do not. */
    long passedWith(long merged) {
        long granted = terms.granted(merged);
        for (long enough : sufficient) {
            if (Bits.all(granted, enough)) {
                return enough;
            }
        }
        return 0;
    }

    private static String given(@Nullable String value, String what) {
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("Name the " + what + ".");
        }
        return value.strip();
    }

    private static Scope scope(Vocabulary vocabulary, String key) {
        return Stream.of(Scope.values())
                .filter(scope -> scope.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(Wording.quote(key) + " is not a scope."
                        + Wording.hint(
                                key,
                                vocabulary.scopes().stream().map(Scope::key).toList())));
    }

    /** A client's configuration may give a host volume a name that no label can spell. */
    private static String name(Scope scope, String name) {
        if (name.contains("*")) {
            throw new IllegalArgumentException("Ask about one " + scope.noun() + ", without *.");
        }
        if (scope == Scope.HOST_VOLUME ? name.length() > LONGEST_NAME : !scope.acceptsLabel(name)) {
            throw new IllegalArgumentException("No " + scope.noun() + " can be called " + Wording.quote(name) + ".");
        }
        return name;
    }

    private static String path(String path) {
        if (path.contains("*") || path.startsWith("/")) {
            throw new IllegalArgumentException("Ask about one variable's path, without * or a leading /.");
        }
        if (!Label.reachable(path)) {
            throw new IllegalArgumentException(Label.PATH_RULE);
        }
        return path;
    }

    private static String capability(Terms terms, String capability) {
        if (capability.equals("deny")) {
            throw new IllegalArgumentException("Ask about something that a token does; \"deny\" only takes away.");
        }
        boolean level = !terms.scope().named() && terms.levels().contains(capability);
        if (!level && !terms.actions().contains(capability)) {
            throw new IllegalArgumentException(terms.badCapability(capability, terms.actions()));
        }
        return capability;
    }
}
