package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nomadacl.text.Version;
import java.util.List;
import org.junit.jupiter.api.Test;

class PolicyBuilderTest {
    private static final Vocabulary NEWEST = Vocabulary.of(Version.parse("1.11.3"));
    private static final BuilderRow BLANK = new BuilderRow(null, " ", List.of(""), null);

    @Test
    void writesOnlyWhatWasFilledIn() {
        var variables =
                List.of(new BuilderRow.VariablePath("db/*", List.of("read")), new BuilderRow.VariablePath("", null));
        List<BuilderRow> rows = List.of(
                new BuilderRow("*", "read", List.of(), List.of()),
                BLANK,
                new BuilderRow(" prod ", "", List.of("read-logs", "read-logs"), variables));

        assertThat(PolicyBuilder.build(NEWEST, rows).rules()).isEqualTo("""
                namespace "*" {
                  policy = "read"
                }

                namespace "prod" {
                  capabilities = ["read-logs"]
                  variables {
                    path "db/*" {
                      capabilities = ["read"]
                    }
                  }
                }
                """);
    }

    @Test
    void namesTheRowAndFieldOfEachFault() {
        List<BuilderRow> rows = List.of(
                BLANK,
                new BuilderRow("a\" {}", "read", null, null),
                new BuilderRow("b", null, null, null),
                new BuilderRow("b", "deny", List.of("read-job"), null),
                new BuilderRow("c", null, null, List.of(new BuilderRow.VariablePath("x", List.of()))));

        Draft draft = PolicyBuilder.build(NEWEST, rows);

        assertThat(draft.rules()).isEmpty();
        assertThat(draft.messages())
                .extracting(Draft.Message::row, Draft.Message::field)
                .containsExactly(
                        tuple(2, "namespace"),
                        tuple(3, "level"),
                        tuple(4, "namespace"),
                        tuple(4, "capabilities"),
                        tuple(5, "variables"));
    }

    @Test
    void blankRowsAloneGetAMessage() {
        assertThat(PolicyBuilder.build(NEWEST, List.of(BLANK)).messages())
                .containsExactly(new Draft.Message(null, null, "Fill in at least one row."));
    }
}
