package dev.nomadacl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar, from an empty folder, as an operator starts it. */
class StartupIT {
    private static final Rig RIG = Rig.standard();

    @AfterAll
    static void stop() {
        RIG.close();
    }

    @Test
    void helpAndVersionNeedNothing() {
        assertThat(outputOf(0, Map.of(), "--help")).contains("--demo", "NOMAD_TOKEN");
        assertThat(outputOf(0, Map.of(), "--version")).matches("Nomad ACL Console \\d+\\.\\d+\\.\\d+\\R");
        assertThat(outputOf(1, Map.of(), "--dmeo")).contains("See --help");
    }

    @Test
    void aWrongTokenGetsOneSentence() {
        Map<String, String> sentences = Map.of(
                "",
                "Set NOMAD_TOKEN",
                "hunter2",
                "not a token's secret",
                UUID.randomUUID().toString(),
                "does not accept NOMAD_TOKEN",
                RIG.client("reader", "readonly").path("SecretID").asString(),
                "is a client token");

        List.copyOf(sentences.keySet()).parallelStream()
                .forEach(token -> assertSentence(RIG.nomad(), token, sentences.get(token)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.9.7", "1.11.3"})
    void aclsSwitchedOffGetOneSentence(String version) {
        try (LocalNomad nomad = LocalNomad.startWithoutAcls(NomadBinaries.of(version))) {
            assertSentence(nomad, nomad.bootstrapSecret(), "ACLs are switched off");
        }
    }

    @Test
    void waitsForNomadAndRefusesASecondStartInTheSamePlace() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        URI address = URI.create("http://127.0.0.1:" + port);
        Map<String, String> environment = new HashMap<>(JarConsole.environmentOf(RIG));
        environment.remove("CONSOLE_DATA_DIR");
        environment.put("SERVER_PORT", String.valueOf(port));
        RIG.proxy().down();
        try (JarConsole console = JarConsole.start(environment)) {
            console.awaitOutput(Pattern.compile("Waiting for Nomad"));
            await().atMost(Duration.ofSeconds(30)).ignoreExceptions().until(() -> readiness(address) == 503);
            assertThat(new Api(() -> address, RIG.operatorSecret())
                            .get("/tokens")
                            .expect(503)
                            .text())
                    .contains("is starting");

            RIG.proxy().up();
            console.api(RIG.operatorSecret()).get("/tokens").expect(200);
            await().until(() -> readiness(address) == 200);
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(console.folder().resolve("data"))))
                    .isEqualTo("rwx------");

            assertThat(outputOf(1, environment)).hasLineCount(1).contains("set SERVER_PORT");
            environment.putAll(Map.of(
                    "SERVER_PORT",
                    "0",
                    "CONSOLE_DATA_DIR",
                    console.folder().resolve("data").toString()));
            assertThat(outputOf(1, environment)).hasLineCount(1).contains("Another console");
        } finally {
            RIG.proxy().up();
        }
    }

    @Test
    void theDemoIgnoresARealClusterAndLeavesNothingBehind(@TempDir Path temporary) throws IOException {
        Map<String, String> environment = new HashMap<>(JarConsole.environmentOf(RIG));
        environment.put("NOMAD_BIN", NomadBinaries.standard().toString());
        environment.put("SPRING_DATASOURCE_URL", "jdbc:h2:file:" + RIG.data().resolve("real"));
        long callsBefore = RIG.proxy().count(request -> true);
        try (JarConsole demo = JarConsole.start(List.of("-Djava.io.tmpdir=" + temporary), environment, "--demo")) {
            MatchResult first = demo.awaitOutput(Pattern.compile("(http\\S+)/login#ott=(\\S+)\\R"));
            demo.process().getOutputStream().write('\n');
            demo.process().getOutputStream().flush();
            String second =
                    demo.awaitOutput(Pattern.compile("(?s)ott=.*ott=(\\S+)\\R")).group(1);
            assertThat(WebUser.signedIn(URI.create(first.group(1)), second)
                            .get("/tokens?q=ci-runner")
                            .text())
                    .contains("demo-operator", "160 of");
            List<ProcessHandle> nomad = demo.process().children().toList();

            demo.terminate();
            demo.awaitExit();

            assertThat(nomad).hasSize(1).noneMatch(ProcessHandle::isAlive);
            assertThat(temporary).isEmptyDirectory();
            assertThat(demo.folder().resolve("data")).doesNotExist();
            assertThat(RIG.data()).isEmptyDirectory();
            assertThat(RIG.proxy().count(request -> true)).isEqualTo(callsBefore);
            assertThat(demo.output()).doesNotContain("Exception", "ERROR");
        }
    }

    private static void assertSentence(LocalNomad nomad, String token, String expected) {
        String output = outputOf(1, Map.of("NOMAD_ADDR", nomad.address().toString(), "NOMAD_TOKEN", token));
        assertThat(output).hasLineCount(1).contains(expected).doesNotContain("Exception");
    }

    private static String outputOf(int status, Map<String, String> environment, String... arguments) {
        try (JarConsole console = JarConsole.start(environment, arguments)) {
            assertThat(console.awaitExit()).as(console.output()).isEqualTo(status);
            return console.output();
        }
    }

    private static int readiness(URI console) throws IOException {
        return ((HttpURLConnection)
                        console.resolve("/actuator/health/readiness").toURL().openConnection(java.net.Proxy.NO_PROXY))
                .getResponseCode();
    }
}
