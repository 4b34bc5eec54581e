package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;
import org.springframework.util.FileSystemUtils;

/** A certificate authority, with a server's and a client's certificate, as {@code nomad tls} writes them. */
public record Pki(Path folder) {
    public static Pki create(Path parent) {
        try {
            Path folder = Files.createTempDirectory(parent, "pki-");
            for (String command : List.of("tls ca create", "tls cert create -server", "tls cert create -cli")) {
                ProcessBuilder nomad =
                        new ProcessBuilder(NomadBinaries.standard().toString()).directory(folder.toFile());
                nomad.command().addAll(List.of(command.split(" ")));
                assertThat(Finished.run(nomad).status()).isZero();
            }
            return new Pki(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path authority() {
        return folder.resolve("nomad-agent-ca.pem");
    }

    public Path serverCertificate() {
        return folder.resolve("global-server-nomad.pem");
    }

    public Path serverKey() {
        return folder.resolve("global-server-nomad-key.pem");
    }

    public Path clientCertificate() {
        return folder.resolve("global-cli-nomad.pem");
    }

    public Path clientKey() {
        return folder.resolve("global-cli-nomad-key.pem");
    }

    /** The variables of Nomad's CLI. */
    public Map<String, String> clientSettings() {
        return Map.of(
                "NOMAD_CACERT", authority().toString(),
                "NOMAD_CLIENT_CERT", clientCertificate().toString(),
                "NOMAD_CLIENT_KEY", clientKey().toString());
    }

    /** Trusts this authority alone, and presents the client's certificate. */
    public HttpClient client() {
        PemSslStoreBundle stores = new PemSslStoreBundle(
                PemSslStoreDetails.forCertificate("file:" + clientCertificate()).withPrivateKey("file:" + clientKey()),
                PemSslStoreDetails.forCertificate("file:" + authority()));
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(SslBundle.of(stores).createSslContext())
                .build();
    }

    /** Restarts the server so that it demands a client certificate from this authority. */
    public NomadAdmin protect(LocalNomad nomad) {
        nomad.restartWith("""
                tls {
                  http                   = true
                  rpc                    = true
                  verify_server_hostname = true
                  verify_https_client    = true
                  ca_file                = "%s"
                  cert_file              = "%s"
                  key_file               = "%s"
                }
                """.formatted(authority(), serverCertificate(), serverKey()));
        NomadAdmin admin = new NomadAdmin(addressOf(nomad), nomad.bootstrapSecret(), client());
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !admin.tokens().isEmpty());
        return admin;
    }

    public static URI addressOf(LocalNomad nomad) {
        return URI.create("https://" + nomad.address().getAuthority());
    }

    /** Puts another authority's files in the place of these. */
    public void replaceWith(Pki other) throws IOException {
        FileSystemUtils.copyRecursively(other.folder, folder);
    }
}
