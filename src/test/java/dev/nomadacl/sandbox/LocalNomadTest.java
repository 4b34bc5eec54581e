package dev.nomadacl.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.FakeProgram;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Nomads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class LocalNomadTest {

    private static final Map<String, String> TOKEN = Map.of("Name", "kept", "Type", "management");

    @TempDir
    Path temp;

    static List<String> startedVersions() {
        Nomads.startAhead(NomadBinaries.VERSIONS);
        return NomadBinaries.VERSIONS;
    }

    @ParameterizedTest
    @MethodSource("startedVersions")
    void startsABootstrappedServerWithoutAClient(String version) {
        try (var nomad = Nomads.of(version)) {
            JsonNode config = config(nomad);

            assertThat(config.at("/Version/Version").asString()).isEqualTo(version);
            assertThat(config.at("/Client/Enabled").asBoolean()).isFalse();
            assertThat(config.get("BindAddr").asString()).isEqualTo("127.0.0.1");
            assertThat(new NomadAdmin(nomad).tokens()).hasSize(1);
            assertThat(nomad.isLeader()).isTrue();
        }
    }

    @Test
    void keepsItsDataThroughAStopAndAKill() {
        try (var nomad = Nomads.standard()) {
            var admin = new NomadAdmin(nomad);
            String secret = admin.createToken(TOKEN).get("SecretID").asString();
            for (Runnable end : List.<Runnable>of(nomad::stop, nomad::kill)) {
                end.run();
                assertThatThrownBy(admin::tokens).isInstanceOf(UncheckedIOException.class);
                nomad.restart();
                assertThat(admin.self(secret).get("Name").asString()).isEqualTo("kept");
            }
        }
    }

    @Test
    void closingRemovesItsPrivateFolder() throws IOException {
        var nomad = LocalNomad.start(NomadBinaries.standard());
        Path folder = Path.of(config(nomad).get("DataDir").asString()).getParent();
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));

        nomad.close();
        nomad.close();

        assertThat(folder).doesNotExist();
        assertThatThrownBy(new NomadAdmin(nomad)::tokens).isInstanceOf(UncheckedIOException.class);
        assertThatIllegalStateException().isThrownBy(nomad::restart);
    }

    @Test
    void mergesExtraSettings() {
        try (var nomad = LocalNomad.start(NomadBinaries.of("1.11.3"), "acl { token_min_expiration_ttl = \"1s\" }")) {
            var admin = new NomadAdmin(nomad);
            admin.createPolicy("nodes", "node { policy = \"read\" }");
            admin.createRole("viewer", "nodes");
            var brief = Map.of("Type", "client", "Roles", List.of(Map.of("Name", "viewer")), "ExpirationTTL", "30s");
            String accessor = admin.createToken(brief).get("AccessorID").asString();

            assertThat(admin.token(accessor).get("ExpirationTTL").asString()).isEqualTo("30s");
            admin.deleteToken(accessor);
            assertThat(admin.tokens()).hasSize(1);
        }
    }

    @Test
    void startsWithAclsOff() {
        try (var nomad = LocalNomad.startWithoutAcls(NomadBinaries.standard())) {
            assertThatThrownBy(new NomadAdmin(nomad)::tokens).hasMessageContaining("ACL support disabled");
        }
    }

    @Test
    void aFailedStartQuotesTheLog() {
        assertThatIllegalStateException()
                .isThrownBy(() -> LocalNomad.start(NomadBinaries.standard(), "no_such_setting = 1"))
                .withMessageContainingAll("exited before it was ready", "no_such_setting");
    }

    @Test
    void triesAgainAfterAPortClash() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path clashed = temp.resolve("clashed");
            Path clashesOnce = FakeProgram.write(
                    temp.resolve("nomad"), """
                    mkdir '%s' 2>/dev/null && echo 'ports { http = %s }' >extra.hcl
                    exec '%s' "$@"
                    """.formatted(clashed, taken.getLocalPort(), NomadBinaries.standard()));

            try (var nomad = LocalNomad.start(clashesOnce)) {
                assertThat(clashed).exists();
                assertThat(nomad.isLeader()).isTrue();
            }
        }
    }

    @Test
    void aClusterOutlivesItsLeader() {
        List<LocalNomad> servers = LocalNomad.cluster(NomadBinaries.standard(), 3);
        try {
            LocalNomad leader =
                    servers.stream().filter(LocalNomad::isLeader).findAny().orElseThrow();
            new NomadAdmin(leader).createToken(TOKEN);
            leader.kill();
            await().atMost(Duration.ofMinutes(1)).until(() -> servers.stream().anyMatch(LocalNomad::isLeader));
            leader.restart();

            assertThat(servers)
                    .allSatisfy(server ->
                            assertThat(new NomadAdmin(server).tokens()).hasSize(2));
        } finally {
            servers.forEach(LocalNomad::close);
        }
    }

    @Test
    void aClusterMayMixVersions() {
        List<String> versions = List.of("1.3.14", "1.6.3", "1.11.3");
        List<LocalNomad> servers =
                LocalNomad.cluster(versions.stream().map(NomadBinaries::of).toList());
        try {
            JsonNode members = new NomadAdmin(servers.get(0))
                    .call("GET", "/v1/agent/members", null)
                    .body();

            assertThat(members.findValuesAsString("build")).containsExactlyInAnyOrderElementsOf(versions);
            assertThat(servers).filteredOn(LocalNomad::isLeader).hasSize(1);
        } finally {
            servers.forEach(LocalNomad::close);
        }
    }

    private static JsonNode config(LocalNomad nomad) {
        return new NomadAdmin(nomad).call("GET", "/v1/agent/self", null).body().get("config");
    }
}
