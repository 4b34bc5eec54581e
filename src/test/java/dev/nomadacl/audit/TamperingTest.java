package dev.nomadacl.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.proof.ChainCheck;
import dev.nomadacl.audit.proof.CheckpointFile;
import dev.nomadacl.audit.proof.Pem;
import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.store.Store;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
    void aRowThatIsNoEventIsNamedAndHoldsNothingUp() {
        api.post("/policies", Map.of("name", "edited", "rules", "node { policy = \"read\" }"))
                .expect(201);
        long seq = api.audit("action:policy.create outcome:success")
                .get(0)
                .path("seq")
                .asLong();
        WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        Events.sql(rig, "create table sound as select * from audit_event where seq = ?", seq);

        for (String edit : List.of(
                "outcome = 'success'",
                "source = ''",
                "after_state = '{\"rules\":'",
                "after_state = '{} {}'",
                "before_state = ''",
                "before_state = concat('{', chr(10), '}')",
                "recorded_at = '20000-01-01 00:00:00+00'")) {
            Events.sql(rig, "update audit_event set " + edit + " where seq = ?", seq);

            assertThat(firstBad()).as(edit).isEqualTo(seq);
            assertThat(api.get("/audit/" + seq).json().path("action").asString())
                    .as(edit)
                    .isEqualTo("audit.unreadable");
            assertThat(user.get("/audit/" + seq).expect(200).text()).contains("can no longer be read");
            user.get("/policies/edited").expect(200);
            assertReadable(user);
            assertThat(firstBadInAnExport()).as(edit).isEqualTo(seq);

            Events.sql(rig, "delete from audit_event where seq = ?", seq);
            Events.sql(rig, "insert into audit_event select * from sound");
        }
        assertThat(firstBad()).isNull();

        Events.sql(rig, "update audit_event set after_state = '{\"rules\":[]}' where seq = ?", seq);
        user.get("/policies/edited").expect(200);
        assertThat(api.get("/policies/edited/versions").expect(200).json().path("items"))
                .isEmpty();
    }

    @Test
    void writesGoOnAfterANewestRowThatIsNoEventOrHasAWildNumber() {
        rig.stop();
        long seq = newestRow();
        rig.database().update("update audit_event set outcome = 'edited' where seq = ?", seq);
        rig.start();
        assertThat(api.run(Events.tokens("later", 2)).path("succeeded").asInt()).isEqualTo(2);
        assertThat(firstBad()).isEqualTo(seq);
        assertThat(api.audit("action:audit.unreadable")).hasSize(1);
        assertThat(api.audit("action:audit.break")).isEmpty();

        WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        for (long wild :
                List.of(Long.MAX_VALUE, 2_147_483_647L, 2_147_483_645L, 900_000_000L, EventTable.FIRST_REACH - 1)) {
            Events.sql(
                    rig,
                    "update audit_event set seq = ? where seq = (select max(seq) from audit_event where seq < 1000)",
                    wild);
            assertThat(api.run(Events.tokens("after-" + wild, 2))
                            .path("succeeded")
                            .asInt())
                    .isEqualTo(2);
            assertThat(api.audit("action:token.create outcome:success target:after-" + wild))
                    .hasSize(2);
            assertThat(firstBad()).isEqualTo(seq);
            assertReadable(user);
        }
    }

    @Test
    void onlyASoundTimeThatIsALittleAheadIsPassedOn() {
        Instant soon = Instant.now().plusSeconds(3_600).truncatedTo(ChronoUnit.SECONDS);
        Instant far = Instant.parse("2999-01-01T00:00:00Z");

        assertThat(timeAfterOneAt(far, false)).isBefore(soon);
        assertThat(timeAfterOneAt(soon, false)).isBefore(soon);
        assertThat(timeAfterOneAt(far, true)).isBefore(soon);
        assertThat(timeAfterOneAt(soon, true)).isEqualTo(soon);
    }

    /** @param sound whether the row's hash is made to fit, as if the clock had said so */
    private Instant timeAfterOneAt(Instant time, boolean sound) {
        AuditLog log = rig.console().bean(AuditLog.class);
        Entry entry = Entry.success("test.time", Attribution.CONSOLE);
        return rig.console()
                .bean(Store.class)
                .write(sql -> {
                    String previous = log.tip(sql).orElseThrow().hash();
                    AuditEvent row = log.appendSealed(sql, entry, (event, hash) -> event);
                    sql.update("update audit_event set recorded_at = ? where seq = ?", time, row.seq());
                    String hash = sound
                            ? log.tip(sql).orElseThrow().chainedTo(previous).hash()
                            : row.hash();
                    sql.update("update audit_event set hash = ? where seq = ?", hash, row.seq());
                    return log.appendSealed(sql, entry, (event, before) -> event)
                            .time();
                })
                .block();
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
    void aTailCutAlongWithTheDataFoldersCheckpointShowsByTheCopyBesideTheKey(@TempDir Path keys) throws IOException {
        Path onFile = rig.data().resolve(CheckpointFile.FILE);
        rig.stop();
        long seq = newestRow();
        String earlier = Files.readString(onFile);
        Path key = Files.move(rig.data().resolve(SigningKey.FILE), keys.resolve("key.pem"));
        rig.with("console.audit.key-file", key.toString()).start();
        api.run(Events.tokens("cut", 5));
        assertThat(firstBad()).isNull();
        rig.stop();

        rig.database().update("delete from audit_event where seq > ?", seq);
        Files.writeString(onFile, earlier);
        rig.start();

        assertThat(firstBad()).isEqualTo(seq + 1);
        rig.stop();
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

    private void assertReadable(WebUser user) {
        List.of("/", "/audit", "/audit?q=edited", "/audit/errors")
                .forEach(page -> user.get(page).expect(200));
        assertThat(api.get("/audit?views=true").expect(200).json().path("items"))
                .isNotEmpty();
        assertThat(api.get("/audit/export?format=ocsf").expect(200).lines()).allMatch(line -> line.has("class_uid"));
        assertThat(api.get("/audit/export?format=csv").expect(200).text()).contains("audit.unreadable");
    }

    private @Nullable Long firstBadInAnExport() {
        try {
            ChainCheck check =
                    new ChainCheck(Pem.publicKey(api.get("/audit/public-key").text()));
            Api.Reply export = api.get("/audit/export?format=jsonl").expect(200);
            assertThat(export.lines()).allMatch(line -> line.has("hash"));
            export.text().lines().forEach(line -> check.accept(line.getBytes(UTF_8)));
            return check.end(0).firstBadSeq();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    private long newestRow() {
        return rig.database().queryForObject("select max(seq) from audit_event", Long.class);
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
