package dev.nomadacl.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** Jars that share a Nomad, a PostgreSQL and a signing key, each with a data folder of its own. */
final class Fleet implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(90);

    final LocalPostgres postgres = new LocalPostgres();
    final Rig rig = Rig.standard().storingIn(postgres).with("console.nomad.timeout", "3s");
    private final List<JarConsole> started = new ArrayList<>();

    Fleet() {
        try {
            byte[] key = KeyPairGenerator.getInstance("Ed25519")
                    .generateKeyPair()
                    .getPrivate()
                    .getEncoded();
            String pem = "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
                    .formatted(Base64.getEncoder().encodeToString(key));
            rig.with(
                    "console.audit.key-file",
                    Files.writeString(rig.data().resolve("shared.pem"), pem).toString());
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Does not wait. */
    JarConsole launch(Map<String, String> own) {
        Map<String, String> environment = JarConsole.environmentOf(rig);
        environment.remove("CONSOLE_DATA_DIR");
        environment.putAll(own);
        JarConsole console = JarConsole.start(environment);
        started.add(console);
        return console;
    }

    JarConsole start(Map<String, String> own) {
        JarConsole console = launch(own);
        console.address();
        return console;
    }

    record Pair(JarConsole active, JarConsole standby) {}

    /** Starts two at once, and lets them settle which is active. */
    Pair startTwo() {
        JarConsole one = launch(Map.of());
        JarConsole other = launch(Map.of());
        one.address();
        other.address();
        await().until(() -> standsBy(one) != standsBy(other));
        return standsBy(one) ? new Pair(other, one) : new Pair(one, other);
    }

    private static boolean standsBy(JarConsole console) {
        return console.output().contains("Standing by");
    }

    Api api(JarConsole console) {
        return console.api(rig.operatorSecret());
    }

    void awaitServing(JarConsole console) {
        Api api = api(console);
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .until(() -> api.get("/batches").status() == 200);
    }

    /** Starts a batch, and holds Nomad's replies back from the given number on, so that it cannot end unnoticed. */
    String startCreating(JarConsole through, String name, int count, int answered) {
        AtomicInteger sent = new AtomicInteger();
        rig.proxy()
                .faults(request -> request.createsToken() && sent.incrementAndGet() > answered
                        ? Fault.forwardThenHold()
                        : Fault.pass());
        String batch = api(through)
                .start(Map.of(
                        "create",
                        List.of(Map.of("name", name + "-{n}", "count", count, "policies", "readonly", "ttl", "1h"))));
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> sent.get() > answered);
        return batch;
    }

    /** Nomad has that many tokens, each name once, the log has one event for each, and its chain is whole. */
    void assertExactly(JarConsole through, String name, int count) {
        List<JsonNode> tokens = rig.admin().tokens().stream()
                .filter(token -> token.path("Name").asString().startsWith(name))
                .toList();
        assertThat(tokens)
                .hasSize(count)
                .extracting(token -> token.path("Name"))
                .doesNotHaveDuplicates();
        List<JsonNode> events = api(through).audit("action:token.create outcome:success " + name);
        assertThat(events.stream()
                        .map(event -> event.at("/target/id").asString())
                        .sorted())
                .isEqualTo(rig.inNomad(name).stream().sorted().toList());
        assertThat(events).allMatch(event -> event.path("source").asString().equals("api"));
        assertChainIsWhole(through);
    }

    void assertChainIsWhole(JarConsole through) {
        JsonNode verdict = api(through).post("/audit/verify", null).expect(200).json();
        assertThat(verdict.path("valid").asBoolean()).as("%s", verdict).isTrue();
        assertThat(verdict.path("notes")).isEmpty();
    }

    @Override
    public void close() {
        started.forEach(JarConsole::close);
        rig.close();
        postgres.close();
    }
}
