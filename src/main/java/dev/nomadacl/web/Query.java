package dev.nomadacl.web;

import dev.nomadacl.text.Spelling;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was typed in a search box: words, {@code key:value} qualifiers and quoted phrases, any of which a leading
 * {@code -} negates. A key that the page does not know is plain text, since names have colons in them too.
 */
public record Query(List<Term> terms) {
    private static final int LONGEST = 2_000;
    private static final int MOST_TERMS = 50;
    private static final Pattern TERM = Pattern.compile(
            "(-(?=\\S))?(?:([A-Za-z][A-Za-z-]*+):)?(?:\"((?:[^\"\\\\]|\\\\.?)*+)\"?|(\\S*+))", Pattern.DOTALL);

    /** @param key empty for free text */
    public record Term(boolean negated, String key, String value) {
        /** What the value stands for, among a fixed set. */
        public <T> T choice(Map<String, T> choices) {
            T chosen = choices.get(value.toLowerCase(Locale.ROOT));
            if (chosen == null) {
                throw new BadInput(
                        "q",
                        "After " + key + ": comes one of " + String.join(", ", new TreeSet<>(choices.keySet())) + ".");
            }
            return chosen;
        }

        @Override
        public String toString() {
            boolean bare = !value.isEmpty()
                    && value.chars().noneMatch(c -> c <= ' ' || c == '"' || (c == ':' && key.isEmpty()))
                    && !(key.isEmpty() && value.startsWith("-"));
            String written = bare ? value : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            return (negated ? "-" : "") + (key.isEmpty() ? "" : key + ":") + written;
        }
    }

    /** @throws BadInput if the text is too long or a qualifier lacks its value */
    public static Query parse(String text, Set<String> keys) {
        if (text.length() > LONGEST) {
            throw new BadInput("q", "A search can be " + Words.count(LONGEST, "character") + " long at most.");
        }
        List<Term> terms = TERM.matcher(text)
                .results()
                .filter(match -> !match.group().isEmpty())
                .map(match -> term(match, keys))
                .toList();
        if (terms.size() > MOST_TERMS) {
            throw new BadInput("q", "A search can have " + MOST_TERMS + " terms at most.");
        }
        return new Query(terms);
    }

    /** The text of a search for one qualifier. */
    public static String of(String key, String value) {
        return new Term(false, key, value).toString();
    }

    private static Term term(MatchResult match, Set<String> keys) {
        boolean negated = match.group(1) != null;
        String quoted = match.group(3);
        String value = quoted == null ? match.group(4) : quoted.replaceAll("\\\\([\"\\\\])", "$1");
        String typedKey = match.group(2);
        if (typedKey == null) {
            return new Term(negated, "", value);
        }
        String key = typedKey.toLowerCase(Locale.ROOT);
        if (keys.contains(key)) {
            if (value.isEmpty() && quoted == null) {
                throw new BadInput("q", "Add a value after " + key + ":");
            }
            return new Term(negated, key, value);
        }
        // Read as text, a misspelt exclusion would quietly exclude nothing.
        if (negated && Spelling.nearest(key, keys).isPresent()) {
            throw new BadInput(
                    "q", Words.noSuch("qualifier", key, keys) + " Put it in quotes to search for it as text.");
        }
        return new Term(negated, "", typedKey + ":" + value);
    }

    /** The value of the first qualifier with this key that is not negated. */
    public @Nullable String value(String key) {
        return terms.stream()
                .filter(term -> sets(term, key))
                .map(Term::value)
                .findFirst()
                .orElse(null);
    }

    /** This search with one qualifier in place of any others with its key. */
    public Query with(String key, String value) {
        return new Query(Stream.concat(without(key).terms.stream(), Stream.of(new Term(false, key, value)))
                .toList());
    }

    public Query without(String key) {
        return new Query(terms.stream().filter(term -> !sets(term, key)).toList());
    }

    private static boolean sets(Term term, String key) {
        return !term.negated() && term.key().equals(key);
    }

    @Override
    public String toString() {
        return terms.stream().map(Term::toString).collect(Collectors.joining(" "));
    }
}
