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

    private static final Comparator<Token> BY_AGE =
            Comparator.comparing(Token::createdAt).thenComparing(Token::id);
    private static final Map<String, Comparator<Token>> COLUMNS = Map.of(
            "created", BY_AGE,
            "name",
                    Comparator.comparing(Token::name, String.CASE_INSENSITIVE_ORDER)
                            .thenComparing(BY_AGE),
            "type", Comparator.comparing(Token::management).thenComparing(BY_AGE),
            "expires",
                    Comparator.comparing((Token token) -> requireNonNullElse(token.expiresAt(), Instant.MAX))
                            .thenComparing(BY_AGE));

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
        return descending ? ascending.reversed() : ascending;
    }

    /** As it appears in a URL, where the default is left out. */
    public String parameter() {
        String sort = (descending ? "-" : "") + column;
        return sort.equals(DEFAULT) ? "" : sort;
    }
}
