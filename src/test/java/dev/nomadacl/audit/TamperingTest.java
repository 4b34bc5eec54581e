package dev.nomadacl.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.proof.CheckpointFile;
import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("database")
class TamperingTest {
    private final Rig rig = Rig.standard().start();
    private final Api api = rig.api();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void changedSwappedAndRemovedRowsAreNamed() {
        api.run(Events.tokens("t-{n}", 5));
        long seq =
                api.audit("action:token.create source:api").get(1).path("seq").asLong();
        assertThat(firstBad()).isNull();

        for (String column : List.of("target_name", "actor_id", "after_state", "action", "outcome", "hash")) {
            Events.sql(rig, "update audit_event set " + column + " = concat(" + column + ", '~') where seq = ?", seq);
            assertThat(firstBad()).as(column).isEqualTo(seq);
            Events.sql(
                    rig, "update audit_event set " + column + " = replace(" + column + ", '~', '') where seq = ?", seq);
        }
        assertThat(firstBad()).isNull();

        // In two steps, since PostgreSQL checks the key row by row.
        Events.sql(rig, "update audit_event set seq = -seq where seq in (?, ?)", seq + 1, seq + 2);
        Events.sql(rig, "update audit_event set seq = seq + ? where seq < 0", 2 * seq + 3);
        assertThat(firstBad()).isEqualTo(seq + 1);

        Events.sql(rig, "delete from audit_event where seq = ?", seq);
        assertThat(firstBad()).isEqualTo(seq);
        assertThat(api.audit("action:audit.verify outcome:failure")).hasSize(8);
    }

    @Test
    void aTailCutWhileRunningIsNamedAndLeavesTheSearch() {
        api.run(Events.tokens("cut", 5));
        long seq = api.audit("target:cut").get(0).path("seq").asLong();

        Events.sql(rig, "delete from audit_event where seq >= ?", seq);

        assertThat(firstBad()).isEqualTo(seq);
        assertThat(api.audit("target:cut")).isEmpty();
        assertThat(api.audit("action:audit.break")).hasSize(1);
    }

    @Test
    void aTailCutWhileStoppedStaysDetectableAfterRestartsAndMoreEvents() {
        api.run(Events.tokens("cut", 5));
        long seq = api.audit("target:cut").get(0).path("seq").asLong();
        rig.stop();
        rig.database().update("delete from audit_event where seq >= ?", seq);

        rig.start();
        api.run(Events.tokens("more", 30));
        rig.stop();
        rig.start();

        assertThat(firstBad()).isEqualTo(seq);
    }

    @Test
    void theKeyIsPrivateAndItsLossIsSaid() throws IOException {
        Path key = rig.data().resolve(SigningKey.FILE);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
        String before = api.get("/audit/public-key").text();
        rig.stop();
        assertThat(rig.data().resolve(CheckpointFile.FILE)).content().contains("audit.checkpoint");
        Files.delete(key);
        Files.delete(rig.data().resolve(CheckpointFile.FILE));

        rig.with("console.audit.checkpoint-every", "100ms").start();
        await().until(() -> Files.exists(rig.data().resolve(CheckpointFile.FILE)));

        assertThat(api.get("/audit/public-key").text()).isNotEqualTo(before);
        assertThat(firstBad()).isNull();
        assertThat(Events.verify(api).path("notes").toString()).contains("another key", "no checkpoint on file");
    }

    private @Nullable Long firstBad() {
        JsonNode verdict = Events.verify(api);
        assertThat(verdict.path("valid").asBoolean())
                .isEqualTo(verdict.path("firstBadSeq").isNull());
        return verdict.path("firstBadSeq").isNull()
                ? null
                : verdict.path("firstBadSeq").asLong();
    }
}
