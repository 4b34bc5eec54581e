package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.mock.env.MockEnvironment;

/** Each way of getting TLS wrong against a real server, and the sentence that it earns. */
class TlsTroubleTest {
    @TempDir
    private static Path folder;

    private static LocalNomad nomad;
    private static Pki pki;
    private static Pki foreign;

    @BeforeAll
    static void start() {
        pki = Pki.create(folder);
        foreign = Pki.create(folder);
        nomad = LocalNomad.start(NomadBinaries.standard());
        pki.protect(nomad);
    }

    @AfterAll
    static void close() {
        nomad.close();
    }

    static Stream<Arguments> mistakes() {
        String wantsCertificate = "Nomad wants a current client certificate from its own CA: set NOMAD_CLIENT_CERT";
        return Stream.of(
                Arguments.of(
                        Map.of("NOMAD_CACERT", foreign.authority().toString()),
                        "not from a trusted CA: set NOMAD_CACERT"),
                Arguments.of(Map.of("NOMAD_CACERT", ""), "not from a trusted CA: set NOMAD_CACERT"),
                Arguments.of(
                        Map.of("NOMAD_TLS_SERVER_NAME", "server.west.nomad"),
                        "not for the name server.west.nomad: set NOMAD_TLS_SERVER_NAME"),
                Arguments.of(Map.of("NOMAD_CLIENT_CERT", "", "NOMAD_CLIENT_KEY", ""), wantsCertificate),
                Arguments.of(
                        Map.of(
                                "NOMAD_CLIENT_CERT",
                                foreign.clientCertificate().toString(),
                                "NOMAD_CLIENT_KEY",
                                foreign.clientKey().toString()),
                        wantsCertificate),
                Arguments.of(
                        Map.of(
                                "NOMAD_ADDR",
                                "https://" + Rig.shared().nomad().address().getAuthority()),
                        "start NOMAD_ADDR with http://"));
    }

    /** Several times, since in TLS 1.3 the server's refusal races with the request. */
    @ParameterizedTest
    @MethodSource("mistakes")
    void saysWhatIsWrongAndWhatToSet(Map<String, String> mistake, String sentence) {
        try (NomadHttp http = new NomadHttp(settingsWith(mistake), failure -> {})) {
            for (int i = 0; i < 25; i++) {
                assertThatThrownBy(() -> new NomadReads(http).index(Kind.TOKEN).block())
                        .hasMessageContaining(sentence)
                        .matches(NomadException.because(NomadException.Cause.NO_CONNECTION));
            }
        }
    }

    @Test
    void halfOfARenewedPairLeavesTheOldOneInUse() throws IOException {
        Path key = Files.copy(pki.clientKey(), folder.resolve("key.pem"));
        NomadSettings settings = settingsWith(Map.of("NOMAD_CLIENT_KEY", key.toString()));
        assertThat(settings.tls().renew()).isFalse();

        Files.copy(foreign.clientKey(), key, StandardCopyOption.REPLACE_EXISTING);

        assertThatThrownBy(settings.tls()::renew)
                .hasMessageContaining("Set NOMAD_CLIENT_KEY to the key of the certificate");
        try (NomadHttp http = new NomadHttp(settings, failure -> {})) {
            assertThat(new NomadReads(http).index(Kind.TOKEN).block()).isPositive();
        }
    }

    @Test
    void anEmptyFolderOfAuthoritiesDoesNotMeanThePublicOnes(@TempDir Path empty) {
        assertThatThrownBy(() -> settingsWith(Map.of("NOMAD_CACERT", "", "NOMAD_CAPATH", empty.toString())))
                .hasMessageContaining("NOMAD_CAPATH");
    }

    private static NomadSettings settingsWith(Map<String, String> changes) {
        MockEnvironment settings = new MockEnvironment()
                .withProperty("NOMAD_ADDR", Pki.addressOf(nomad).toString())
                .withProperty("NOMAD_TOKEN", nomad.bootstrapSecret());
        pki.clientSettings().forEach(settings::setProperty);
        changes.forEach(settings::setProperty);
        return NomadSettings.from(settings);
    }
}
