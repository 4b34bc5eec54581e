package dev.nomadacl.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("database")
class FloodTest {
    private final Rig rig = Rig.shared();
    private final AuditNotes notes = rig.console().bean(AuditNotes.class);
    private final JsonNode auditor = rig.client(Rig.unique("auditor"), "console-auditor");
    private final Api api = rig.api().as(auditor.path("SecretID").asString());
    private final String byAuditor = "actor:" + auditor.path("AccessorID").asString();

    @Test
    void searchesAreRecordedOnceAndThenCounted() {
        IntStream.range(0, 40).forEach(n -> api.get("/audit?q=needle-" + n).expect(200));

        assertSummarised("action:audit.list " + byAuditor, 40);
        assertThat(rig.api().audit(byAuditor).toString()).doesNotContain("needle");
    }

    @Test
    void aRepeatingNomadFailureIsCountedUnderOneCause() {
        String path = "/v1/" + Rig.unique("path");
        for (int n = 0; n < 30; n++) {
            notes.repeating(
                    Entry.of("nomad.error", Outcome.FAILURE, Attribution.CONSOLE)
                            .failing(new Failure(500, "GET", path, "no leader")),
                    path);
        }

        assertSummarised("action:nomad.error " + path, 30);
        JsonNode causes = api.get("/audit/errors?q=" + path).expect(200).json().path("items");
        assertThat(causes)
                .singleElement()
                .satisfies(cause -> assertThat(cause.path("calls").asInt()).isEqualTo(30));
    }

    @Test
    void endlessKindsOfRepeatShareOneSummary() {
        String action = Rig.unique("flood") + ".view";
        IntStream.range(0, 3_000).forEach(n -> notes.repeating(Entry.success(action, Attribution.CONSOLE), n));
        notes.summarise();

        List<JsonNode> events = rig.api().audit("action:" + action);
        assertThat(events).hasSizeLessThan(2_100);
        assertThat(events.stream().mapToInt(FloodTest::standsFor).sum()).isEqualTo(3_000);
        notes.summarise();
    }

    @Test
    void onlyTheWholeLogHasTheNameThatVerificationIsShownWith() {
        Map.of("", "audit.jsonl", "&after=1", "audit-part.jsonl", "&q=action:token", "audit-part.jsonl")
                .forEach((query, name) -> assertThat(
                                api.get("/audit/export?format=jsonl" + query).header("Content-Disposition"))
                        .contains(name));
    }

    @Test
    void aCollectorGetsEveryEventOnceAndItsPollsAreSummarised() {
        String batch = rig.api().start(Events.tokens(Rig.unique("polled"), 300));
        long start = Long.parseLong(
                api.get("/audit/export?after=999999999999").expect(200).header("X-Audit-Last-Seq"));
        List<JsonNode> collected = new ArrayList<>();
        for (int poll = 0; poll < 60; poll++) {
            if (poll == 30) {
                rig.api().awaitEnd(batch);
            }
            collected.addAll(api.get("/audit/export?format=jsonl&after=" + (start + collected.size()))
                    .expect(200)
                    .lines());
        }

        assertThat(collected)
                .extracting(event -> event.path("seq").asLong())
                .isEqualTo(LongStream.rangeClosed(start + 1, start + collected.size())
                        .boxed()
                        .toList());
        List<String> actions =
                collected.stream().map(event -> event.path("action").asString()).toList();
        assertThat(actions).endsWith("audit.checkpoint");
        assertThat(String.join(" ", actions)).doesNotContain("audit.checkpoint audit.checkpoint");
        assertSummarised("action:audit.export " + byAuditor, 61);
    }

    /** The minute may end during the test, which adds a summary. */
    private void assertSummarised(String q, int times) {
        notes.summarise();
        List<JsonNode> events = rig.api().audit(q);
        assertThat(events).hasSizeBetween(2, 3);
        assertThat(events.get(0).at("/after/repeats").isMissingNode()).isTrue();
        assertThat(events.stream().mapToInt(FloodTest::standsFor).sum()).isEqualTo(times);
    }

    private static int standsFor(JsonNode event) {
        return event.at("/after/repeats").asInt(1);
    }
}
