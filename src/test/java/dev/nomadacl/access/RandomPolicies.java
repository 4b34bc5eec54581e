package dev.nomadacl.access;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Policies over so few letters that their labels often overlap, tie and collide. */
final class RandomPolicies {
    static final List<String> NAMES = List.of("a", "b", "aa", "ab", "ba", "aab", "aba", "abb", "bab", "abab");
    static final List<String> PATHS = List.of("a", "b", "ab", "a/a", "a/b", "b/a", "a/a/b");

    private static final List<String> GLOBS =
            List.of("*", "*", "*", "a*", "*a", "b*", "*b", "a*b", "*a*", "a**", "ab*", "*ab", "*b*", "*a*b", "a*a*");
    private static final List<String> PATH_GLOBS = List.of("*", "*", "a*", "a/*", "*/a", "*b", "*/*", "a*b", "**");

    private final Vocabulary vocabulary;
    private final Random random;

    RandomPolicies(Vocabulary vocabulary, Random random) {
        this.vocabulary = vocabulary;
        this.random = random;
    }

    String rules() {
        StringBuilder rules = new StringBuilder();
        for (int blocks = 1 + random.nextInt(4); blocks > 0; blocks--) {
            rules.append(block(Scope.NAMESPACE, random.nextInt(3) > 0 ? variables() : ""));
        }
        vocabulary.scopes().stream()
                .filter(scope -> scope != Scope.NAMESPACE && scope != Scope.VARIABLES && random.nextInt(3) == 0)
                .forEach(scope -> rules.append(block(scope, "")));
        return rules.toString();
    }

    List<ParsedPolicy> policies(int most) {
        return IntStream.range(0, random.nextInt(most + 1))
                .mapToObj(number -> ParsedPolicy.parse(vocabulary, "p" + number, rules()))
                .toList();
    }

    Question question() {
        Scope scope =
                random.nextBoolean() ? pick(List.of(Scope.NAMESPACE, Scope.VARIABLES)) : pick(vocabulary.scopes());
        return Question.of(
                vocabulary,
                scope.key(),
                pick(NAMES),
                pick(PATHS),
                pick(vocabulary.terms(scope).actions()));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String block(Scope scope, String nested) {
        Terms terms = vocabulary.terms(scope);
        String label = scope.named() ? '"' + pick(random.nextInt(3) == 0 ? NAMES : GLOBS) + '"' : "";
        List<String> levels = Stream.of("read", "read", "read", "write", "write", "write", "list", "scale", "deny")
                .filter(terms::acceptsLevel)
                .toList();
        String level = terms.hasCapabilities() && random.nextInt(3) == 0 ? "" : "policy = \"" + pick(levels) + '"';
        return "%s %s {\n%s\n%s\n%s}\n".formatted(scope.key(), label, level, capabilities(terms), nested);
    }

    private String variables() {
        return Stream.generate(() -> "path \"%s\" { %s }\n"
                        .formatted(
                                pick(random.nextInt(3) == 0 ? PATHS : PATH_GLOBS),
                                capabilities(vocabulary.terms(Scope.VARIABLES))))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("", "variables {\n", "}\n"));
    }

    private String capabilities(Terms terms) {
        if (!terms.hasCapabilities()) {
            return "";
        }
        int share = 20 + random.nextInt(40);
        return terms.capabilities().stream()
                .filter(capability -> random.nextInt(100) < (capability.equals("deny") ? 12 : share))
                .map(capability -> '"' + capability + '"')
                .collect(Collectors.joining(", ", "capabilities = [", "]"));
    }
}
