package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nomadacl.text.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Checks the answers about patterns against trying every short name. */
class AccessPropertiesTest {
    private static final Vocabulary NEWEST = Vocabulary.of(Version.parse("1.11.3"));
    private static final List<String> NAMES = words("abz", 4);
    private static final List<String> PATHS = words("ab/z", 3);

    @Property(seed = "1", tries = 150)
    void aDifferenceNamesExactlyWhatChanges(@ForAll long seed) {
        RandomPolicies dice = new RandomPolicies(NEWEST, new Random(seed));
        List<ParsedPolicy> shared = dice.policies(2);
        Access before = with(shared, dice.policies(1));
        Access after = with(shared, dice.policies(1));

        AccessChange difference = before.changeTo(after);

        assertThat(difference.complete()).isTrue();
        everywhere((scope, target) -> {
            long had = before.granted(scope, before.decide(scope, target));
            long has = after.granted(scope, after.decide(scope, target));
            Terms terms = NEWEST.terms(scope);
            var listed = difference.rows().stream()
                    .filter(change -> change.scope() == scope && applies(change, target))
                    .map(change -> List.of(change.gained(), change.lost()))
                    .distinct()
                    .toList();
            assertThat(listed)
                    .isEqualTo(
                            had == has
                                    ? List.of()
                                    : List.of(List.of(terms.names(has & ~had), terms.names(had & ~has))));
        });
    }

    @Property(seed = "5", tries = 100)
    void aSurveyOfChangesAgreesWithComparingEachSet(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPolicies dice = new RandomPolicies(NEWEST, random);
        List<ParsedPolicy> others = Stream.generate(() -> dice.policies(1))
                .limit(6)
                .flatMap(List::stream)
                .toList();
        List<ParsedPolicy> old = random.nextInt(4) == 0 ? List.of() : dice.policies(1);
        List<ParsedPolicy> edited = random.nextInt(4) == 0 ? List.of() : dice.policies(1);
        ChangeSurvey survey = new ChangeSurvey();

        for (int set = 0; set < 30; set++) {
            List<ParsedPolicy> shared =
                    others.stream().filter(policy -> random.nextInt(3) == 0).toList();
            Access before = with(shared, old);
            Access after = with(shared, edited);
            assertThat(survey.between(before, after)).isEqualTo(before.changeTo(after));
        }
    }

    @Property(seed = "2", tries = 50)
    void theFirstMatchingRowOfTheMatrixDecides(@ForAll long seed) {
        Access access = Access.of(NEWEST, new RandomPolicies(NEWEST, new Random(seed)).policies(3));
        List<Permission> matrix = access.matrix();

        everywhere((scope, target) -> assertThat(matrix.stream()
                        .filter(row -> row.scope() == scope
                                && Label.of(row.name(), row.path()).covers(target))
                        .findFirst()
                        .map(Permission::capabilities)
                        .orElse(List.of()))
                .isEqualTo(NEWEST.terms(scope).names(access.granted(scope, access.decide(scope, target)))));
        assertThat(access.grantsNothing())
                .isEqualTo(matrix.stream().allMatch(row -> row.capabilities().isEmpty()));
    }

    @Property(seed = "3", tries = 2_000)
    void aRemedyAllowsItAndTakesNothingAway(@ForAll long seed) {
        Random random = new Random(seed);
        Vocabulary vocabulary =
                Vocabulary.of(Version.parse(List.of("1.4.9", "1.10.0", "1.11.3").get(random.nextInt(3))));
        RandomPolicies dice = new RandomPolicies(vocabulary, random);
        List<ParsedPolicy> policies = dice.policies(3);
        Access access = Access.of(vocabulary, policies);
        Question question = dice.question();

        Decision decision = access.check(question);

        if (decision.remedy() == null) {
            assertThat(decision.allowed() || decision.explanation().contains("Remove the deny"))
                    .isTrue();
            return;
        }
        ParsedPolicy remedy = ParsedPolicy.parse(vocabulary, "remedy", decision.remedy());
        Access mended = Access.of(
                vocabulary, Stream.concat(policies.stream(), Stream.of(remedy)).toList());
        assertThat(remedy.problems()).isEmpty();
        assertThat(mended.check(question).allowed()).isTrue();
        assertThat(access.changeTo(mended).rows())
                .extracting(
                        AccessChange.Row::scope, AccessChange.Row::name, AccessChange.Row::path, AccessChange.Row::lost)
                .containsExactly(tuple(question.scope(), question.name(), question.path(), List.of()));
    }

    @Property(seed = "4", tries = 300)
    void globsMatchAndIntersectAsRegularExpressionsDo(@ForAll("globs") String a, @ForAll("globs") String b) {
        List<Label> both = Label.of(a, "").intersect(Label.of(b, ""), new Budget(Comparison.MOST_STEPS));
        for (String name : NAMES) {
            boolean inA = name.matches(a.replace("*", ".*"));
            assertThat(Glob.matches(a, name)).isEqualTo(inA);
            assertThat(both.stream().anyMatch(label -> Glob.matches(label.name(), name)))
                    .isEqualTo(inA && name.matches(b.replace("*", ".*")));
        }
    }

    @Provide
    Arbitrary<String> globs() {
        return Arbitraries.strings().withChars("ab*").ofMinLength(1).ofMaxLength(5);
    }

    private static boolean applies(AccessChange.Row change, Label target) {
        return Label.of(change.name(), change.path()).covers(target)
                && change.except().stream()
                        .noneMatch(place -> Label.of(place.name(), place.path()).covers(target));
    }

    private static Access with(List<ParsedPolicy> some, List<ParsedPolicy> more) {
        return Access.of(NEWEST, Stream.concat(some.stream(), more.stream()).toList());
    }

    private static void everywhere(BiConsumer<Scope, Label> check) {
        for (Scope scope : NEWEST.scopes()) {
            List<String> names = scope == Scope.VARIABLES ? NAMES.subList(0, 12) : scope.named() ? NAMES : List.of("");
            List<String> paths = scope == Scope.VARIABLES ? PATHS : List.of("");
            names.forEach(name -> paths.forEach(path -> check.accept(scope, Label.of(name, path))));
        }
    }

    /** Shortest first. */
    private static List<String> words(String letters, int longest) {
        List<String> words = new ArrayList<>(List.of(""));
        for (int i = 0; words.get(i).length() < longest; i++) {
            String stem = words.get(i);
            letters.chars().forEach(letter -> words.add(stem + (char) letter));
        }
        return words.subList(1, words.size());
    }
}
