package dev.nomadacl.access;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a rule applies to, or a question asks about. The path is empty except for variables, and both parts are empty
 * for the scopes that span the cluster.
 *
 * <p>Labels sort by precedence, strongest first: no stars, then the most characters besides stars, then the later in
 * byte order. That order does not depend on the name asked about, so it is worked out once.
 */
record Label(String name, String path, int closeness) implements Comparable<Label> {
    private static final int EXACT = Integer.MAX_VALUE;
    private static final Pattern VARIABLE_PATH = Pattern.compile("[a-zA-Z0-9_~/-]{0,128}");

    static final Label CLUSTER = of("", "");
    static final String PATH_RULE = "A variable's path has up to 128 letters, digits, -, _, ~ and /.";

    /** Exact labels by the alphabet, as they never compete, then globs by precedence. */
    static final Comparator<Label> FOR_READING = (a, b) -> a.exact() && b.exact() ? b.compareTo(a) : a.compareTo(b);

    static Label of(String name, String path) {
        int literals = literals(name).length() + literals(path).length();
        return new Label(name, path, literals == name.length() + path.length() ? EXACT : literals);
    }

    /** Whether a variable could exist whose path matches the pattern. */
    static boolean reachable(String path) {
        return VARIABLE_PATH.matcher(literals(path)).matches();
    }

    boolean exact() {
        return closeness == EXACT;
    }

    /** Equal for labels that differ only in their stars. */
    Label withoutStars() {
        return exact() ? this : new Label(literals(name), literals(path), EXACT);
    }

    boolean outranks(Label other) {
        return compareTo(other) < 0;
    }

    boolean covers(Label other) {
        return Glob.matches(name, other.name) && Glob.matches(path, other.path);
    }

    boolean overlaps(Label other) {
        return Glob.overlap(name, other.name) && Glob.overlap(path, other.path);
    }

    List<Label> intersect(Label other, Budget budget) {
        if (!overlaps(other)) {
            return List.of();
        }
        Set<String> names = Glob.intersect(name, other.name, budget);
        Set<String> paths = Glob.intersect(path, other.path, budget);
        return names.stream()
                .takeWhile(shared -> budget.spend(paths.size()))
                .flatMap(shared -> paths.stream().map(sharedPath -> of(shared, sharedPath)))
                .toList();
    }

    /** How a block with this label begins, such as {@code namespace "prod" path "db/*"}. */
    String heading(Scope scope) {
        if (scope == Scope.VARIABLES) {
            return "namespace \"" + name + "\" path \"" + path + '"';
        }
        return scope.named() ? scope.key() + " \"" + name + '"' : scope.key();
    }

    @Override
    public int compareTo(Label other) {
        if (closeness != other.closeness) {
            return Integer.compare(other.closeness, closeness);
        }
        int byName = other.name.compareTo(name);
        return byName != 0 ? byName : other.path.compareTo(path);
    }

    private static String literals(String pattern) {
        return pattern.replace("*", "");
    }
}
