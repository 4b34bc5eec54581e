package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nomadacl.text.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.11.3 | namespace "a" { polcy = "read" }                          | WARNING | 17 | Did you mean "policy"?
            1.11.3 | namespace "a" { variable { path "x" {} } }                | WARNING | 17 | Did you mean "variables"?
            1.11.3 | namespace "a" { capabilities = ["read-log"] }             | ERROR   | 33 | Did you mean "read-logs"?
            1.11.3 | namespace "a" { capabilities = ["write"] }                | ERROR   | 33 | It is a level
            1.11.3 | namespace "a" { policy = "wirte" }                        | ERROR   | 26 | Did you mean "write"?
            1.9.7  | namespace "a" { capabilities = ["purge-job"] }            | ERROR   | 33 | needs Nomad 1.11.2; this server is 1.9.7
            1.11.1 | namespace "a" { capabilities = ["host-volume-delete"] }   | ERROR   | 33 | needs Nomad 1.11.2
            1.9.7  | node { policy = "read" } agnet { policy = "read" }        | WARNING | 26 | Did you mean "agent"?
            1.11.3 | node { policy = "read" } agnet { policy = "read" }        | ERROR   | 26 | Did you mean "agent"?
            1.5.6  | node { policy = "read" } node_pool "a" { policy = "read" }| WARNING | 26 | needs Nomad 1.6.0
            1.9.7  | operator { policy = "read" capabilities = ["snapshot-save"] } | WARNING | 28 | needs Nomad 1.11.3
            1.3.14 | namespace "a" { variables { path "x" {} } }               | WARNING | 17 | needs Nomad 1.4.0
            1.9.7  | node { policy = "read" } node {}                          | WARNING | 26 | node is repeated
            1.11.3 | namespace "a" { policy = "deny" policy = "read" }         | WARNING | 17 | "deny" has no effect
            1.11.3 | namespace "a" { policy = "deny" } namespace "a" { policy = "read" }    | WARNING | 35 | the deny wins
            1.11.3 | namespace "a*" { policy = "deny" } namespace "a**" { policy = "read" } | WARNING | 1  | This deny has no effect
            1.11.3 | namespace "a" { policy = "read" capabilities = ["deny"] } | WARNING | 1  | cancels the capabilities
            1.11.3 | operator { policy = "write" capabilities = ["deny"] }     | WARNING | 1  | This deny has no effect
            1.11.3 | plugin { policy = "write" }                               | WARNING | 19 | cancels what other policies grant
            1.11.3 | node { policy = "scale" }                                 | WARNING | 17 | grants nothing on node
            1.11.3 | namespace "a" {}                                          | WARNING | 1  | hides any broader one
            1.11.3 | namespace { policy = "read" }                             | ERROR   | 1  | needs a label
            1.5.6  | namespace { policy = "read" }                             | WARNING | 1  | needs a label
            1.11.3 | namespace "a_b" { policy = "read" }                       | ERROR   | 11 | cannot name a namespace
            1.11.3 | namespace "a" { policy = "deny" variables { path "x" { capabilities = ["read"] } } } | WARNING | 1 | no effect on its variables
            1.11.3 | namespace "a" { variables { path "x" { capabilities = ["read"] } } } namespace "*" { policy = "read" } | WARNING | 1 | hides what namespace "*" grants
            1.11.3 | namespace "a" { variables { path "x.y" { capabilities = ["deny"] } } } | WARNING | 34 | No variable can match
            1.8.2  | namespace "a" { variables { path "/x" { capabilities = ["read"] } } }  | WARNING | 34 | starts with /
            1.8.3  | namespace "a" { variables { path "/x" { capabilities = ["read"] } } }  | ERROR   | 34 | cannot start with /
            1.11.3 | namespace "a" { policy = read }                           | ERROR   | 26 | a value in double quotes
            1.11.3 | namespace 'a' {}                                          | ERROR   | 11 | Use straight double quotes
            1.11.3 | namespace "a" { policy = "read"                           | ERROR   | 15 | never closed
            1.11.3 | {"namespace": {"a": {"polcy": "read"}}}                   | WARNING | 22 | Did you mean "policy"?
            1.11.3 | {"node": {"policy": "read"} "agent"                       | WARNING | 29 | A comma is missing
            """)
    void findsExactlyThisProblem(String version, String rules, Problem.Severity severity, int column, String words) {
        assertThat(ParsedPolicy.parse(Vocabulary.of(Version.parse(version)), "p", rules)
                        .problems())
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.message()).contains(words);
                    assertThat(problem).isEqualTo(new Problem(severity, 1, column, problem.message()));
                });
    }

    @Test
    void aPathsDenyHasNoEffectBesideAnotherBlockForThatPath() {
        ParsedPolicy policy = ParsedPolicy.parse(Vocabulary.of(Version.parse("1.11.3")), "p", """
                namespace "a" {\r
                  variables {\r
                    path "x" { capabilities = ["deny"] }\r
                    path "x" { capabilities = ["read"] }\r
                  }\r
                }""");

        assertThat(policy.problems())
                .extracting(Problem::line, Problem::column, Problem::message)
                .containsExactly(
                        tuple(3, 5, "This deny has no effect: another block grants access to the same path."),
                        tuple(4, 5, "namespace \"a\" path \"x\" is also on line 3. Nomad merges the two."));
    }

    @Test
    void aPathWithoutALabelIsAnErrorBehindAStrayLabelToo() {
        String rules = "namespace \"a\" \"b\" { variables { path { x {} } } }";

        assertThat(ParsedPolicy.parse(Vocabulary.of(Version.parse("1.6.3")), "p", rules)
                        .problems())
                .contains(
                        new Problem(Problem.Severity.ERROR, 1, 33, "path needs a label, as in path \"name\" { ... }."));
        assertThat(Meaning.hasErrors(ParsedPolicy.parse(Vocabulary.of(Version.parse("1.5.6")), "p", rules)))
                .isFalse();
    }

    @Test
    void anErrorIsReportedEvenAfterMoreWarningsThanAreKept() {
        String rules = "namespace \"a\" {\n" + "x = 1\n".repeat(500) + "policy = \"all\" }";

        ParsedPolicy policy = ParsedPolicy.parse(Vocabulary.of(Version.parse("1.11.3")), "p", rules);

        assertThat(policy.problems()).hasSize(101);
        assertThat(Meaning.hasErrors(policy)).isTrue();
    }

    @Test
    void aSecretThatIsPastedIntoTheRulesIsNotQuotedEvenInPart() {
        String secret = "0f8fad5b-d9cb-469f-a165-70867728950e";
        String rules = "node { policy = \"" + "x ".repeat(13) + secret + "\" }";

        assertThat(ParsedPolicy.parse(Vocabulary.of(Version.parse("1.11.3")), "p", rules)
                        .problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("x [masked]\" is not a level")
                .doesNotContain("0f8fad5b");
    }
}
