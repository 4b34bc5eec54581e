package dev.nomadacl.scripts;

import static dev.nomadacl.scripts.ReleaseServer.zipOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.FakeProgram;
import dev.nomadacl.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GetNomadTest {

    private static final String SCRIPT = "scripts/get-nomad";

    @AutoClose
    private ReleaseServer releases;

    private Machine machine;
    private Path cached;

    @BeforeEach
    void aLinuxMachineWithOnlyAJdk(@TempDir Path temp) throws Exception {
        releases = new ReleaseServer();
        releases.publish("1.11.3", "linux_amd64", zipOf(prints("1.11.3")));
        machine = new Machine(temp);
        machine.install("uname", "echo Linux x86_64");
        machine.environment.put("JAVA_HOME", System.getProperty("java.home"));
        machine.environment.put("NOMAD_RELEASES_URL", releases.url());
        cached = machine.home.resolve(".cache/nomad-acl-console/nomad_1.11.3_linux_amd64/nomad");
    }

    @Test
    void prefersNomadBinThenThePathWhereTheVersionSuits() throws IOException {
        Path onPath = machine.install("nomad", prints("1.11.30"));
        assertPrints(machine.run(SCRIPT), onPath);

        Path chosen = FakeProgram.write(machine.home.resolve("my nomad"), prints("1.6.3"));
        machine.environment.put("NOMAD_BIN", chosen.toString());
        assertPrints(machine.run(SCRIPT), chosen);
        assertPrints(machine.run(SCRIPT, "1.6.3"), chosen);
        assertPrints(machine.run(SCRIPT, "1.11.30"), onPath);
        assertThat(releases.requests).isEmpty();

        assertPrints(machine.run(SCRIPT, "1.11.3"), cached);
    }

    @Test
    void downloadsTheDefaultVersionOnce() {
        assertPrints(machine.run(SCRIPT), cached);
        assertPrints(machine.run(SCRIPT), cached);

        assertThat(releases.requests).hasSize(2);
        assertThat(cached).isExecutable().content().contains("v1.11.3");
        assertThat(cached.getParent().toFile().list()).containsExactly("nomad");
    }

    @ParameterizedTest
    @CsvSource({"Linux aarch64, linux_arm64", "Darwin x86_64, darwin_amd64", "Darwin arm64, darwin_arm64"})
    void cachesTheReleaseForThePlatform(String uname, String platform) throws Exception {
        machine.install("uname", "echo " + uname);
        machine.environment.put("XDG_CACHE_HOME", machine.home.resolve("xdg").toString());
        releases.publish("1.9.7", platform, zipOf(prints("1.9.7")));

        assertPrints(
                machine.run(SCRIPT, "1.9.7"),
                machine.home.resolve("xdg/nomad-acl-console/nomad_1.9.7_" + platform + "/nomad"));
    }

    @Test
    void neverRunsOrKeepsADownloadWithTheWrongChecksum() throws IOException {
        byte[] altered = zipOf(": >\"$HOME/ran\"; " + prints("1.11.3"));
        releases.files.put("/nomad/1.11.3/nomad_1.11.3_linux_amd64.zip", altered);

        assertRefuses(machine.run(SCRIPT), "does not match its published checksum");
        assertThat(cached.getParent()).isEmptyDirectory();
        assertThat(machine.home.resolve("ran")).doesNotExist();
    }

    @Test
    void refusesABinaryOfAnotherVersion() throws Exception {
        releases.publish("1.11.3", "linux_amd64", zipOf(prints("1.9.7")));

        assertRefuses(machine.run(SCRIPT), "does not run here as Nomad 1.11.3");
        assertThat(cached.getParent()).isEmptyDirectory();
    }

    @Test
    void explainsWhatItCannotDo() throws IOException {
        assertRefuses(machine.run(SCRIPT, "9.9.9"), "Nomad 9.9.9 could not be downloaded");
        assertRefuses(machine.run(SCRIPT, "../1.11.3"), "Usage:");
        machine.install("uname", "echo FreeBSD amd64");
        assertRefuses(machine.run(SCRIPT), "cannot be fetched for FreeBSD amd64");
        machine.environment.put("NOMAD_BIN", machine.home.toString());
        assertRefuses(machine.run(SCRIPT), "which is not a program");
    }

    @Test
    void runsAtTheSameTimeAllSucceed() {
        releases.gate = new CompletableFuture<>();
        List<CompletableFuture<Finished>> runs = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> machine.run(SCRIPT), task -> new Thread(task).start()))
                .limit(3)
                .toList();
        awaitRequests(3);
        releases.gate.complete(null);

        assertThat(runs).allSatisfy(run -> assertPrints(run.join(), cached));
        assertThat(cached.getParent().toFile().list()).containsExactly("nomad");
    }

    @Test
    void aKilledRunDoesNotSpoilTheNext() throws IOException {
        releases.gate = new CompletableFuture<>();
        Process script = machine.command(SCRIPT).start();
        awaitRequests(1);
        List<ProcessHandle> children = script.descendants().toList();
        script.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
        releases.gate.complete(null);

        assertThat(cached).doesNotExist();
        assertPrints(machine.run(SCRIPT), cached);
    }

    @ParameterizedTest
    @ValueSource(strings = {"micromamba", "mamba", "conda"})
    void asksCondaForgeAloneWhereItCan(String conda) throws IOException {
        Path nomad = FakeProgram.write(machine.home.resolve("packaged"), prints("1.11.3"));
        useConda(conda, """
                echo "$@" >"$HOME/asked"; echo chatter
                while [ "$1" != --prefix ]; do shift; done
                mkdir -p "$2/bin" && cp '%s' "$2/bin/nomad"
                """.formatted(nomad));

        assertPrints(machine.run(SCRIPT), cached);
        assertThat(Files.readString(machine.home.resolve("asked")))
                .contains("--override-channels --channel conda-forge ", "nomad==1.11.3");
    }

    @Test
    void saysWhatToDoWhenCondaForgeFails() throws IOException {
        useConda("conda", "echo nothing provides nomad; exit 1");

        Finished script = machine.run(SCRIPT);

        assertRefuses(script, "set NOMAD_RELEASES_URL");
        assertThat(script.err()).contains("nothing provides nomad");
        assertThat(cached.getParent()).isEmptyDirectory();
    }

    /** Takes the JDK away too: without it, a faulty script cannot download from the real releases. */
    private void useConda(String name, String commands) throws IOException {
        machine.environment.remove("JAVA_HOME");
        machine.environment.remove("NOMAD_RELEASES_URL");
        machine.install(name, commands);
    }

    private void awaitRequests(int count) {
        await().atMost(Duration.ofMinutes(2)).until(() -> releases.requests.size() == count);
    }

    private static String prints(String version) {
        return "echo 'Nomad v" + version + " (abc123)'; echo BuildDate unknown";
    }

    private static void assertPrints(Finished script, Path path) {
        assertThat(script.status()).as(script.err()).isZero();
        assertThat(script.out()).isEqualTo(path + "\n");
    }

    private static void assertRefuses(Finished script, String reason) {
        assertThat(script.status()).isOne();
        assertThat(script.out()).isEmpty();
        assertThat(script.err()).contains(reason).doesNotContain("\tat ");
    }
}
