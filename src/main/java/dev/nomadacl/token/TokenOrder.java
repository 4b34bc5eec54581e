package dev.nomadacl.token;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.BadInput;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;

/** How a list is sorted: a column's name, with {@code -} before it for descending. Ties go by age, so pages never overlap. */
public record TokenOrder(String column, boolean descending) {
    static final String DEFAULT = "-created";

    // Spelt out, since the JDK's combinators are shared code that the compiler cannot fit to one use.
    private static final Map<String, Comparator<Token>> COLUMNS = Map.of(
            "created", (a, b) -> thenByAge(0, a, b),
            "name", (a, b) -> thenByAge(a.name().compareToIgnoreCase(b.name()), a, b),
            "type", (a, b) -> thenByAge(Boolean.compare(a.management(), b.management()), a, b),
            "expires", (a, b) -> thenByAge(end(a).compareTo(end(b)), a, b));

    static TokenOrder parse(String typed) {
        String sort = typed.isEmpty() ? DEFAULT : typed;
        TokenOrder order = new TokenOrder(sort.replaceFirst("^-", ""), sort.startsWith("-"));
        if (!COLUMNS.containsKey(order.column)) {
            throw new BadInput("sort", "Sort by name, type, created or expires, with - before it for descending.");
        }
        return order;
    }

    Comparator<Token> comparator() {
        Comparator<Token> ascending = requireNonNull(COLUMNS.get(column));
        return descending ? (a, b) -> ascending.compare(b, a) : ascending;
    }

    private static int thenByAge(int first, Token a, Token b) {
        int byAge = first != 0 ? first : a.createdAt().compareTo(b.createdAt());
        return byAge != 0 ? byAge : a.id().compareTo(b.id());
    }

    private static Instant end(Token token) {
        return requireNonNullElse(token.expiresAt(), Instant.MAX);
    }

    /** As it appears in a URL, where the default is left out. */
    public String parameter() {
        String sort = (descending ? "-" : "") + column;
        return sort.equals(DEFAULT) ? "" : sort;
    }
}
