package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.text.Version;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
    private static final Vocabulary NEWEST = Vocabulary.of(Version.parse("1.11.3"));

    @Test
    void mangledRulesNeverThrow() {
        Random random = new Random(3);
        List<Vocabulary> versions =
                List.of(Vocabulary.of(Version.parse("1.3.14")), Vocabulary.of(Version.parse("1.4.9")), NEWEST);
        for (int i = 0; i < 30_000; i++) {
            String rules = Forms.mutant(random);
            assertSound(
                    versions.get(i % 3),
                    random.nextInt(4) == 0 ? rules.substring(0, random.nextInt(rules.length())) : rules);
        }
    }

    /** Each fills the size limit; work that grew with the square of that would not end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                          | a                                      | ``
            ``                          | `a `                                   | {}
            ``                          | /**/                                   | ``
            x = "                       | ${                                     | ``
            x = "                       | \\u0041                                | "
            x = <<E~                    | ` ~`                                   | ``
            x = [                       | 1,                                     | ]
            ``                          | `node { policy = "read" }`             | ``
            ``                          | `namespace "n@*" { policy = "deny" }`  | ``
            ``                          | `namespace "n" { policy = "read" }`    | ``
            `namespace "a" {`           | `policy = "read" `                     | }
            `namespace "a" {`           | `variables { path "@*" {} }`           | }
            `node_pool "a" {capabilities=[` | `"raed",`                          | ]}
            `{"namespace": {`           | `"n@": {},`                            | }}
            `{`                         | `"a" `                                 | `: [{}, {}]}`
            """)
    void theLargestRulesAreRead(String head, String piece, String tail) {
        StringBuilder rules = new StringBuilder(head);
        for (int i = 0; rules.length() < ParsedPolicy.MAX_LENGTH - 100; i++) {
            rules.append(piece.replace("@", Integer.toString(i)));
        }
        assertSound(NEWEST, (rules + tail).replace('~', '\n'));
    }

    @Test
    void rulesPastALimitAreRefusedAndNotTrusted() {
        Map<String, String> limits = Map.of(
                " ".repeat(ParsedPolicy.MAX_LENGTH + 1),
                "up to 1,000,000 characters",
                "a {".repeat(100_000),
                "up to 32 deep",
                "a = " + "[".repeat(100_000),
                "up to 32 deep",
                "{\"a\":".repeat(100_000),
                "up to 32 deep");
        limits.forEach((rules, words) -> {
            ParsedPolicy policy = ParsedPolicy.parse(NEWEST, "p", rules);
            assertThat(policy.problems())
                    .singleElement()
                    .extracting(Problem::message)
                    .asString()
                    .contains(words);
            assertThat(Access.of(NEWEST, List.of(policy)).grantsNothing()).isFalse();
        });
    }

    static void assertSound(Vocabulary vocabulary, String rules) {
        ParsedPolicy policy = ParsedPolicy.parse(vocabulary, "p", rules);
        String[] lines = rules.split("\n", -1);
        for (Problem problem : policy.problems()) {
            assertThat(problem.column()).isBetween(1, lines[problem.line() - 1].length() + 1);
            assertThat(problem.message()).hasSizeBetween(10, 1_000);
        }
        assertThat(policy.understood() || Meaning.hasErrors(policy)).isTrue();
    }
}
