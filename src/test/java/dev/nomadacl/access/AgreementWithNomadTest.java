package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Nomads;
import dev.nomadacl.text.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the parser, the evaluator and the builder against real servers. */
class AgreementWithNomadTest {
    private static final List<String> VERSIONS = List.of("1.3.14", "1.4.9", "1.6.3", "1.9.7", "1.11.3");
    private static final Map<String, LocalNomad> SERVERS = new HashMap<>();

    static List<String> versions() {
        return VERSIONS;
    }

    @BeforeAll
    static void startServers() {
        Nomads.startAhead(VERSIONS);
        VERSIONS.forEach(version -> SERVERS.put(version, Nomads.of(version)));
    }

    @AfterAll
    static void stopServers() {
        SERVERS.values().forEach(LocalNomad::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.6.3", "1.11.3"})
    void decisionsMatchRealRequests(String version) {
        List<Differential.Outcome> outcomes =
                new Differential(Vocabulary.of(Version.parse(version)), admin(version)).run(125, 40);

        long allowed = outcomes.stream().filter(Differential.Outcome::nomads).count();
        System.out.printf("Nomad %s: %d probes, %d allowed%n", version, outcomes.size(), allowed);
        assertThat(outcomes.stream().filter(outcome -> outcome.ours() != outcome.nomads()))
                .isEmpty();
        assertThat(outcomes).hasSize(5_000);
        assertThat(allowed).isBetween(1_500L, 3_500L);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void rulesAreAcceptedAndExpandedAsNomadDoes(String version) {
        Random random = new Random(7);
        Stream<String> mutants = Stream.generate(() -> Forms.mutant(random)).limit(Integer.getInteger("mutants", 200));
        Stream<String> forms = Stream.of(Forms.ALL.stream(), Forms.everyWord().stream(), Stream.of("", " "), mutants)
                .flatMap(Function.identity());

        assertThat(forms.flatMap(rules -> disagreement(version, rules).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("versions")
    void builderGivesMessagesOrRulesThatMeanWhatTheRowsSaid(String version) {
        Vocabulary vocabulary = Vocabulary.of(Version.parse(version));
        RandomRows dice = new RandomRows(vocabulary, new Random(11));
        int built = 0;
        for (int i = 0; i < 250; i++) {
            List<BuilderRow> rows = dice.rows();
            Draft draft = PolicyBuilder.build(vocabulary, rows);
            assertThat(draft.rules().isEmpty()).isNotEqualTo(draft.messages().isEmpty());
            if (draft.messages().isEmpty()) {
                built++;
                assertThat(nomadsMeaning(version, draft.rules()))
                        .as(draft.rules())
                        .contains(dice.meaning(rows));
            }
        }
        assertThat(built).isBetween(30, 200);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void startingPointsAreAcceptedAndClean(String version) {
        for (StartingPoint start : StartingPoint.all()) {
            var body = Map.of("Name", start.name(), "Description", start.description(), "Rules", start.rules());
            assertThat(admin(version)
                            .call("POST", "/v1/acl/policy/" + start.name(), body)
                            .status())
                    .isEqualTo(200);
            assertThat(ParsedPolicy.parse(Vocabulary.of(Version.parse(version)), start.name(), start.rules())
                            .problems())
                    .isEmpty();
        }
    }

    private static Optional<String> disagreement(String version, String rules) {
        Vocabulary vocabulary = Vocabulary.of(Version.parse(version));
        ParsedPolicy policy = ParsedPolicy.parse(vocabulary, "form", rules);
        var ours = Optional.of(Meaning.ours(vocabulary, policy)).filter(meaning -> !Meaning.hasErrors(policy));
        var nomads = nomadsMeaning(version, rules);
        return ours.equals(nomads)
                ? Optional.empty()
                : Optional.of("%n%s%n  ours: %s %s%n  Nomad's: %s%n".formatted(rules, ours, policy.problems(), nomads));
    }

    /** Empty if Nomad refuses the rules. */
    private static Optional<Map<String, Set<String>>> nomadsMeaning(String version, String rules) {
        NomadAdmin nomad = admin(version);
        NomadAdmin.Reply saved = nomad.call("POST", "/v1/acl/policy/form", Map.of("Name", "form", "Rules", rules));
        if (saved.status() != 200) {
            assertThat(saved.body().asString()).contains("failed to parse rules");
            return Optional.empty();
        }
        return Optional.of(Meaning.nomads(
                nomad.call("GET", "/v1/acl/policy/form", null).body().path("RulesJSON")));
    }

    private static NomadAdmin admin(String version) {
        return new NomadAdmin(SERVERS.get(version));
    }
}
