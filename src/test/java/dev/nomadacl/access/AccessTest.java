package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.nomadacl.text.Version;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
    private static final Vocabulary NEWEST = Vocabulary.of(Version.parse("1.11.3"));
    private static final String READ_ALL = "namespace \"*\" { policy = \"read\" }";

    @Test
    void aYesNamesThePolicyAndRuleThatGrant() {
        Decision decision = access(
                        "namespace \"pr*\" { policy = \"read\" }", "\nnamespace \"pr*\" { policy = \"write\" }")
                .check(inProd("alloc-exec"));

        assertThat(decision)
                .isEqualTo(new Decision(
                        true,
                        "p1",
                        "namespace \"pr*\"",
                        2,
                        "The rule namespace \"pr*\" in the policy \"p1\" grants alloc-exec.",
                        null));
    }

    @Test
    void aCapabilityThatNomadAcceptsInsteadCounts() {
        assertThat(access("namespace \"*\" { policy = \"write\" }")
                        .check(inProd("purge-job"))
                        .explanation())
                .endsWith("grants submit-job, which Nomad accepts for purge-job.");
    }

    @Test
    void aNoNamesTheBroaderRuleThatIsHidden() {
        Decision decision = access(READ_ALL, "namespace \"prod\" { capabilities = [\"read-logs\"] }")
                .check(inProd("list-jobs"));

        assertThat(decision.policy()).isEqualTo("p1");
        assertThat(decision.explanation()).contains("namespace \"*\" would allow it");
        assertThat(decision.remedy()).isEqualTo("namespace \"prod\" {\n  capabilities = [\"list-jobs\"]\n}\n");
    }

    @Test
    void aRemedyForAVariableKeepsWhatTheNamespacesGlobGranted() {
        Question question = Question.of(NEWEST, "variables", "prod", "nomad/jobs/db", "read");

        assertThat(access(READ_ALL).check(question).remedy()).isEqualTo("""
                namespace "prod" {
                  policy = "read"
                  variables {
                    path "nomad/jobs/db" {
                      capabilities = ["read"]
                    }
                  }
                }
                """);
    }

    @Test
    void aRemedySpellsAHostVolumesUnderscoreAsAStar() {
        Question question = Question.of(NEWEST, "host_volume", "ca_certs", null, "mount-readonly");

        assertThat(access().check(question).remedy()).isEqualTo("host_volume \"ca*certs\" {\n  policy = \"read\"\n}\n");
    }

    @Test
    void anExactDenyMustBeRemoved() {
        Decision decision =
                access(READ_ALL, "namespace \"prod\" { policy = \"deny\" }").check(inProd("read-job"));

        assertThat(decision.remedy()).isNull();
        assertThat(decision.explanation()).contains("\"p1\" denies it. Remove the deny");
    }

    @Test
    void rulesThatOnlyAnOlderNomadTookLockTheHolderOut() {
        Access access = access(READ_ALL, "namespace { policy = \"read\" }");

        assertThat(access.check(inProd("read-job")).allowed()).isFalse();
        assertThat(access.lockedOutBy().map(ParsedPolicy::name)).contains("p1");
    }

    @Test
    void anUnknownCapabilityLeavesTheRestInForceButInDoubt() {
        Decision decision = access("namespace \"*\" { capabilities = [\"read-job\", \"time-travel\"] }")
                .check(inProd("read-job"));

        assertThat(decision.allowed()).isTrue();
        assertThat(decision.explanation()).contains("Nomad may answer otherwise");
    }

    @Test
    void managementMayDoEverything() {
        Access management = Access.management(NEWEST);

        assertThat(management.check(inProd("alloc-node-exec")).allowed()).isTrue();
        assertThat(management.matrix())
                .hasSameSizeAs(NEWEST.scopes())
                .allSatisfy(row -> assertThat(row.capabilities())
                        .isEqualTo(NEWEST.terms(row.scope()).actions()));
        assertThat(access(READ_ALL).changeTo(management).rows())
                .allMatch(change -> change.lost().isEmpty());
    }

    @Test
    void theMatrixMergesLabelsAndListsExactNamesFirst() {
        assertThat(access(
                                READ_ALL,
                                "namespace \"b\" { policy = \"deny\" } namespace \"a\" {} namespace \"*\" { policy = \"write\" }")
                        .matrix())
                .extracting(Permission::name, Permission::level, Permission::denied, Permission::policies)
                .containsExactly(
                        tuple("a", null, false, List.of("p1")),
                        tuple("b", null, true, List.of("p1")),
                        tuple("*", "write", false, List.of("p0", "p1")));
    }

    @Test
    void aNewExactLabelLosesWhatTheGlobGave() {
        String glob = "namespace \"*\" { capabilities = [\"read-job\"] }";

        AccessChange difference =
                access(glob).changeTo(access(glob, "namespace \"prod\" { capabilities = [\"read-fs\"] }"));

        assertThat(difference.rows())
                .containsExactly(new AccessChange.Row(
                        Scope.NAMESPACE, "prod", "", List.of("read-fs"), List.of("read-job"), List.of()));
    }

    @Test
    void globsThatOverlapInTooManyWaysGiveAnIncompleteDifference() {
        Access before = access("namespace \"" + "*a".repeat(40) + "*\" { policy = \"read\" }");
        Access after = access("namespace \"" + "*b".repeat(40) + "*\" { policy = \"write\" }");

        assertThat(before.changeTo(after).complete()).isFalse();
    }

    @Test
    void grantsNothingLooksAtWhatIsLeftAfterDenies() {
        assertThat(access().grantsNothing()).isTrue();
        assertThat(access(StartingPoint.CONSOLE_AUDITOR.rules()).grantsNothing())
                .isTrue();
        assertThat(access(READ_ALL, "namespace \"*\" { policy = \"deny\" }").grantsNothing())
                .isTrue();
        assertThat(access(READ_ALL, "namespace \"**\" { policy = \"deny\" }").grantsNothing())
                .isTrue();
        assertThat(access(READ_ALL, "namespace \"a*\" { policy = \"deny\" }").grantsNothing())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            namespace "default" { policy = "read" } node { policy = "read" }           | 0
            namespace "*" { policy = "read" }                                          | 1
            namespace "a" { capabilities = ["read-logs"] } agent { policy = "write" }  | 2
            namespace "a" { variables { path "x" { capabilities = ["list"] } } }       | 1
            """)
    void findsWhatIsTooBroadForAnonymous(String rules, int rows) {
        assertThat(access(rules).broadPermissions()).hasSize(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                      | a   |    | read      | Name the scope.
            namespce  | a   |    | read-job  | Did you mean "namespace"?
            namespace |     |    | read-job  | Name the namespace.
            namespace | *   |    | read-job  | without *
            namespace | a b |    | read-job  | No namespace can be called "a b".
            namespace | a   |    | read      | It is a level
            namespace | a   |    | deny      | only takes away
            namespace | a   |    | purge-job | needs Nomad 1.11.2
            variables | a   |    | read      | Name the variable's path.
            variables | a   | /x | read      | leading /
            node_pool | a   |    | read      | needs Nomad 1.6.0
            plugin    |     |    | write     | Use list or read.
            """)
    void refusesAQuestionThatMakesNoSense(String scope, String name, String path, String capability, String words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Question.of(Vocabulary.of(Version.parse("1.5.6")), scope, name, path, capability))
                .withMessageContaining(words);
    }

    @Test
    void oneSurveyAnswersManySetsAsSeparateChecksDo() {
        RandomPolicies dice = new RandomPolicies(NEWEST, new Random(5));
        List<ParsedPolicy> pool = Stream.generate(() -> ParsedPolicy.parse(NEWEST, "p", dice.rules()))
                .limit(30)
                .toList();
        Question question = Question.of(NEWEST, "namespace", "ab", null, "alloc-exec");
        Survey survey = new Survey(question);
        for (int i = 0; i < 500; i++) {
            Access access = Access.of(NEWEST, List.of(dice.pick(pool), dice.pick(pool), dice.pick(pool)));
            assertThat(survey.allows(access)).isEqualTo(access.check(question).allowed());
        }
    }

    private static Question inProd(String capability) {
        return Question.of(NEWEST, "namespace", "prod", null, capability);
    }

    private static Access access(String... rules) {
        return Access.of(
                NEWEST,
                IntStream.range(0, rules.length)
                        .mapToObj(i -> ParsedPolicy.parse(NEWEST, "p" + i, rules[i]))
                        .toList());
    }
}
