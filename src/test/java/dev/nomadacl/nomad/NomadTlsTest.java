package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Finished;
import dev.nomadacl.testing.NomadBinaries;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

/** Against a real server that demands client certificates, with the files that {@code nomad tls} writes. */
class NomadTlsTest {

    @TempDir
    private static Path folder;

    private static Process server;
    private static int port;

    @BeforeAll
    static void startServer() throws IOException {
        for (String command : List.of("tls ca create", "tls cert create -server", "tls cert create -cli")) {
            assertThat(Finished.run(nomad(command)).status()).isZero();
        }
        Files.copy(
                folder.resolve("nomad-agent-ca.pem"),
                Files.createDirectory(folder.resolve("authorities")).resolve("ca.pem"));
        try (var http = loopbackPort();
                var rpc = loopbackPort();
                var serf = loopbackPort()) {
            port = http.getLocalPort();
            Files.writeString(folder.resolve("server.hcl"), """
                    data_dir             = "%s"
                    bind_addr            = "127.0.0.1"
                    disable_update_check = true
                    ports { http = %s, rpc = %s, serf = %s }
                    advertise { http = "127.0.0.1", rpc = "127.0.0.1", serf = "127.0.0.1" }
                    server { enabled = true, bootstrap_expect = 1 }
                    consul { address = "unix://no-consul.sock", auto_advertise = false, server_auto_join = false }
                    tls {
                      http                = true
                      verify_https_client = true
                      ca_file             = "nomad-agent-ca.pem"
                      cert_file           = "global-server-nomad.pem"
                      key_file            = "global-server-nomad-key.pem"
                    }
                    """.formatted(
                            folder.resolve("data"), port, rpc.getLocalPort(), serf.getLocalPort()));
        }
        server = nomad("agent -config server.hcl")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> regionWith(Map.of()).equals("global"));
    }

    @AfterAll
    static void stopServer() {
        server.destroyForcibly().onExit().join();
    }

    @Test
    void needsTheClientCertificate() {
        assertThatThrownBy(() -> regionWith(Map.of("NOMAD_CLIENT_CERT", "", "NOMAD_CLIENT_KEY", "")))
                .isInstanceOf(NomadException.class);
    }

    @Test
    void trustsAFolderOfAuthorities() {
        assertThat(regionWith(Map.of("NOMAD_CACERT", "", "NOMAD_CAPATH", file("authorities"))))
                .isEqualTo("global");
    }

    @Test
    void refusesAnUnknownAuthorityUnlessToldNotToVerify() {
        assertThatThrownBy(() -> regionWith(Map.of("NOMAD_CACERT", "")))
                .matches(NomadException.because(NomadException.Cause.NO_CONNECTION));
        assertThat(regionWith(Map.of(
                        "NOMAD_CACERT", "", "NOMAD_SKIP_VERIFY", "true", "NOMAD_TLS_SERVER_NAME", "wrong.invalid")))
                .isEqualTo("global");
    }

    @Test
    void verifiesTheGivenServerNameInPlaceOfTheAddress() {
        assertThat(regionWith(Map.of("NOMAD_TLS_SERVER_NAME", "server.global.nomad")))
                .isEqualTo("global");
        assertThatThrownBy(() -> regionWith(Map.of("NOMAD_TLS_SERVER_NAME", "server.other.nomad")))
                .hasMessageContaining("server.other.nomad");
    }

    @ParameterizedTest
    @CsvSource({"NOMAD_CACERT, missing.pem", "NOMAD_CACERT, server.hcl", "NOMAD_CLIENT_KEY, nomad-agent-ca.pem"})
    void saysWhichSettingsToCheckWhenAFileIsNotUsable(String setting, String name) {
        assertThatThrownBy(() -> regionWith(Map.of(setting, file(name))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(setting);
    }

    private static String regionWith(Map<String, String> overrides) {
        MockEnvironment settings = new MockEnvironment()
                .withProperty("NOMAD_ADDR", "https://127.0.0.1:" + port)
                .withProperty("NOMAD_TOKEN", UUID.randomUUID().toString())
                .withProperty("NOMAD_CACERT", file("nomad-agent-ca.pem"))
                .withProperty("NOMAD_CLIENT_CERT", file("global-cli-nomad.pem"))
                .withProperty("NOMAD_CLIENT_KEY", file("global-cli-nomad-key.pem"));
        overrides.forEach(settings::setProperty);
        try (NomadHttp http = new NomadHttp(NomadSettings.from(settings), failure -> {})) {
            return http.json(Call.get("/v1/agent/self", http.settings().token()))
                    .block()
                    .at("/config/Region")
                    .asString();
        }
    }

    private static String file(String name) {
        return folder.resolve(name).toString();
    }

    private static ServerSocket loopbackPort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static ProcessBuilder nomad(String arguments) {
        ProcessBuilder program = new ProcessBuilder(NomadBinaries.standard().toString()).directory(folder.toFile());
        program.command().addAll(List.of(arguments.split(" ")));
        return program;
    }
}
