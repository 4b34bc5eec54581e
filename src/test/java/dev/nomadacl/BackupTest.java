package dev.nomadacl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.store.DatabaseFile;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class BackupTest {
    /** More than a batch marks for sending at once. */
    private static final int TOKENS = 4_100;

    @TempDir
    Path folder;

    @Test
    void aBackupThatIsRefusedIsNotRecordedAsMade() {
        try (Rig busy = Rig.standard().start()) {
            Disposable underWay = busy.console()
                    .bean(DatabaseFile.class)
                    .backup(Mono.never(), zip -> Mono.empty())
                    .subscribe();
            busy.api().post("/backup", null).expect(409);
            underWay.dispose();

            await().untilAsserted(() -> assertThat(busy.api().audit("action:audit.backup"))
                    .extracting(event -> event.path("outcome").asString())
                    .containsExactly("failure"));
        }
    }

    @Test
    void aBackupTakenDuringABatchRestoresToAWholeLog() throws Exception {
        try (Rig rig = Rig.standard().start()) {
            Api api = rig.api();
            api.run(Events.tokens("before", 5));
            Path zip = folder.resolve("backup.zip");
            rig.proxy().faults(Disturb.at(10, Request::createsToken, () -> download(rig, zip)));
            String running = api.start(Events.tokens("during-{n}", TOKENS));
            api.awaitEnd(running);
            assertThat(api.as(rig.client("auditor", "console-auditor")
                                    .path("SecretID")
                                    .asString())
                            .post("/backup", null)
                            .status())
                    .isEqualTo(403);
            await().until(() -> Files.notExists(rig.data().resolve("console.backup.zip")));
            rig.stop();
            try (java.nio.file.FileSystem entries = FileSystems.newFileSystem(zip);
                    Stream<Path> names = Files.list(entries.getPath("/"))) {
                assertThat(names.map(Path::toString))
                        .containsExactlyInAnyOrder("/console.mv.db", "/audit-checkpoint.json", "/audit-public-key.pem");
            }
            assertThatThrownBy(() -> restore(zip, rig.data())).hasMessageContaining("has a database already");

            Path fresh = Files.createDirectory(folder.resolve("fresh"));
            Path cut = Files.write(
                    folder.resolve("cut.zip"), Arrays.copyOf(Files.readAllBytes(zip), (int) Files.size(zip) / 2));
            assertThatThrownBy(() -> restore(cut, fresh)).hasMessageContaining("cannot be restored");
            assertThat(fresh).isEmptyDirectory();
            assertThat(restore(zip, fresh)).contains(SigningKey.FILE);
            rig.with("console.data-dir", fresh.toString())
                    .with(
                            "console.audit.key-file",
                            rig.data().resolve(SigningKey.FILE).toString())
                    .start();

            JsonNode verdict = Events.verify(api);
            assertThat(verdict.path("valid").asBoolean()).as("%s", verdict).isTrue();
            assertThat(verdict.path("notes")).isEmpty();
            assertThat(api.audit("action:token.create source:api target:before"))
                    .hasSize(5);
            api.post("/batches/" + running + "/resume", null).expect(202);
            assertThat(api.awaitEnd(running).path("unknown").asInt()).isPositive();
            assertThat(rig.inNomad("during-")).hasSize(TOKENS);
            rig.stop();

            Files.delete(rig.data().resolve("console.mv.db"));
            assertThat(restore(zip, rig.data())).contains("checkpoint was kept");
            rig.with("console.data-dir", rig.data().toString()).start();
            assertThat(Events.verify(api).at("/problems/0/message").asString()).contains("cut short");
        }
    }

    private static void download(Rig rig, Path zip) {
        HttpRequest request = HttpRequest.newBuilder(rig.console().address().resolve("/api/v1/backup"))
                .header("X-Nomad-Token", rig.operatorSecret())
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        HttpResponse<Path> reply = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .sendAsync(request, HttpResponse.BodyHandlers.ofFile(zip))
                .join();
        assertThat(reply.statusCode()).isEqualTo(200);
    }

    private static String restore(Path zip, Path into) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RestoreCommand.run(List.of(zip.toString()), into, new PrintStream(out, true, UTF_8));
        return out.toString(UTF_8);
    }
}
