package dev.nomadacl.access;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builder rows that are mostly sound, with now and then the worst that a form can send. */
final class RandomRows {
    private static final List<String> HOSTILE = List.of(
            "",
            " ",
            "a\"b",
            "a\nb",
            "a\\",
            "${x}",
            "\" { policy = \"write\" } namespace \"z",
            "/a",
            "a b",
            "\u00e9",
            "a\0",
            "a".repeat(129),
            "#",
            "deny",
            "READ",
            "purge-job");

    private final Vocabulary vocabulary;
    private final Random random;
    private final RandomPolicies dice;

    RandomRows(Vocabulary vocabulary, Random random) {
        this.vocabulary = vocabulary;
        this.random = random;
        this.dice = new RandomPolicies(vocabulary, random);
    }

    List<BuilderRow> rows() {
        return upTo(
                3,
                () -> new BuilderRow(
                        typed(List.of(
                                "*", "prod", " dev ", "web-*", "policy", "node", "namespace", "true", "1", "a*b")),
                        typed(List.of("", "", "read", "write", "scale", "deny")),
                        upTo(
                                random.nextInt(7),
                                () -> typed(vocabulary.terms(Scope.NAMESPACE).capabilities())),
                        upTo(
                                random.nextInt(3),
                                () -> new BuilderRow.VariablePath(
                                        typed(List.of("*", "nomad/jobs/db", "a_b/~*", "path", "x//")),
                                        upTo(3, () -> typed(List.of("read", "list", "write", "destroy")))))));
    }

    /** What the rows say, in the form of {@link Meaning}. */
    Map<String, Set<String>> meaning(List<BuilderRow> rows) {
        Map<String, Set<String>> said = new TreeMap<>();
        for (BuilderRow row :
                rows.stream().filter(row -> !row.namespace().isEmpty()).toList()) {
            String heading = "namespace \"" + row.namespace() + '"';
            Set<String> words = withImplied(Scope.NAMESPACE, row.capabilities());
            words.addAll(
                    row.level().equals("deny")
                            ? List.of("deny")
                            : vocabulary.terms(Scope.NAMESPACE).expand(row.level()));
            said.put(heading, words);
            row.variables()
                    .forEach(variable -> said.put(
                            heading + " path \"" + variable.path() + '"',
                            withImplied(Scope.VARIABLES, variable.capabilities())));
        }
        return said;
    }

    private Set<String> withImplied(Scope scope, List<String> capabilities) {
        Terms terms = vocabulary.terms(scope);
        Set<String> words = new TreeSet<>(capabilities);
        capabilities.forEach(capability -> words.addAll(terms.names(terms.capabilityBits(capability))));
        return words;
    }

    private String typed(List<String> sound) {
        return dice.pick(random.nextInt(15) == 0 ? HOSTILE : sound);
    }

    private <T> List<T> upTo(int most, Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(most + 1)).toList();
    }
}
