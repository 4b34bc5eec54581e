package dev.nomadacl.grants;

import dev.nomadacl.web.Query;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The search box of the policy and role lists. */
public final class TextSearch {
    private TextSearch() {}

    /** Finds what has every word and phrase in one of its texts, ignoring case, and none of those with a {@code -}. */
    public static <T> Predicate<T> of(String q, Function<T, Stream<String>> texts) {
        List<Query.Term> terms =
                Query.parse(q.toLowerCase(Locale.ROOT), Set.of()).terms();
        return object -> terms.stream()
                .allMatch(term -> term.negated()
                        != texts.apply(object)
                                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(term.value())));
    }
}
