package dev.nomadacl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditDurabilityIT {
    @Test
    void acknowledgedRecordsSurviveKillsAlsoDuringCompaction() throws IOException {
        try (Rig rig = Rig.standard().with("console.compaction-slack", "1GB").start()) {
            Events.write(
                    rig.console(),
                    30_000,
                    n -> Entry.success("test.filler", Attribution.CONSOLE).because("filler " + n));
            rig.stop();
            String accessor;
            try (JarConsole console = JarConsole.on(rig)) {
                Api api = console.api(rig.operatorSecret());
                accessor = api.create(Map.of("name", "durable", "policies", List.of("readonly"), "ttl", "1h"))
                        .get(0)
                        .path("accessorId")
                        .asString();
                api.call("DELETE", "/tokens/" + accessor + "?reason=leaked", null)
                        .expect(204);
                console.kill();
            }

            Path halfWritten = rig.data().resolve("console.mv.db.tempFile");
            try (JarConsole console =
                    JarConsole.start(JarConsole.environmentOf(rig.with("console.compaction-slack", "1KB")))) {
                await().atMost(Duration.ofMinutes(2))
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> halfWritten.toFile().length() > 50_000);
                console.kill();
            }
            assertThat(halfWritten).exists();

            rig.start();
            assertThat(rig.api().audit("outcome:success source:api target:" + accessor))
                    .extracting(event -> event.path("action").asString())
                    .containsExactly("token.create", "token.revoke");
            assertThat(rig.api()
                            .get("/audit?q=action:test.filler")
                            .json()
                            .path("total")
                            .asInt())
                    .isEqualTo(30_000);
            assertThat(Events.verify(rig.api()).path("valid").asBoolean()).isTrue();
            await().until(() -> Files.notExists(halfWritten));
        }
    }

    @Test
    void standardOutputIsAWholeLogThatTheJarVerifies(@TempDir Path folder) throws IOException {
        try (Rig rig = Rig.standard().with("console.audit.stdout", "jsonl");
                JarConsole console = JarConsole.on(rig)) {
            Api api = console.api(rig.operatorSecret());
            api.run(Events.tokens("données-{n}", 3));
            Path key = Files.writeString(
                    folder.resolve("key.pem"), api.get("/audit/public-key").text());
            console.terminate();
            console.awaitExit();
            List<String> events = console.output()
                    .lines()
                    .filter(line -> line.startsWith("{"))
                    .toList();
            assertThat(console.output()).contains("données-3", "Audit checkpoint " + events.get(events.size() - 1));

            for (int cut = 0; cut <= 1; cut++) {
                Path file = Files.write(folder.resolve("audit.jsonl"), events.subList(0, events.size() - cut));
                try (JarConsole verify =
                        JarConsole.start(Map.of(), "verify", file.toString(), "--public-key", key.toString())) {
                    assertThat(verify.awaitExit()).as(verify.output()).isEqualTo(cut);
                }
            }
        }
    }
}
