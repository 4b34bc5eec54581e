package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;
import reactor.netty.http.client.HttpClient;

/** The TLS side of the connection, from the same variables as Nomad's CLI. */
public final class NomadTls {
    private final SslContext context;
    private final @Nullable String serverName;
    private final boolean skipVerify;

    private NomadTls(SslContext context, @Nullable String serverName, boolean skipVerify) {
        this.context = context;
        this.serverName = serverName;
        this.skipVerify = skipVerify;
    }

    static NomadTls from(UnaryOperator<@Nullable String> read) {
        boolean skipVerify =
                requireNonNullElse(read.apply("NOMAD_SKIP_VERIFY"), "").matches("1|[tT]|(?i:true)");
        String certificate = read.apply("NOMAD_CLIENT_CERT");
        String key = read.apply("NOMAD_CLIENT_KEY");
        if ((certificate == null) != (key == null)) {
            throw new IllegalArgumentException("Set both NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY, or neither.");
        }
        try {
            SslContextBuilder builder = SslContextBuilder.forClient();
            List<X509Certificate> authorities = authorities(read.apply("NOMAD_CACERT"), read.apply("NOMAD_CAPATH"));
            if (skipVerify) {
                builder.trustManager(InsecureTrustManagerFactory.INSTANCE).endpointIdentificationAlgorithm(null);
            } else if (!authorities.isEmpty()) {
                builder.trustManager(authorities);
            }
            if (certificate != null && key != null) {
                // Spring's reader, since Netty's lacks the SEC1 keys that "nomad tls" writes.
                builder.keyManager(
                        PemContent.load(Path.of(key)).getPrivateKey(),
                        PemContent.load(Path.of(certificate)).getCertificates());
            }
            return new NomadTls(builder.build(), read.apply("NOMAD_TLS_SERVER_NAME"), skipVerify);
        } catch (IOException | IllegalStateException e) {
            throw new IllegalArgumentException(
                    "Check the PEM files in NOMAD_CACERT, NOMAD_CAPATH, NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY: "
                            + "one cannot be read (" + e.getMessage() + ").",
                    e);
        }
    }

    private static List<X509Certificate> authorities(@Nullable String file, @Nullable String folder)
            throws IOException {
        String source = file == null ? folder : file;
        List<X509Certificate> found = new ArrayList<>();
        if (source != null) {
            try (Stream<Path> paths = Files.walk(Path.of(source), FileVisitOption.FOLLOW_LINKS)) {
                for (Path pem : paths.filter(Files::isRegularFile).toList()) {
                    found.addAll(PemContent.load(pem).getCertificates());
                }
            }
        }
        return found;
    }

    HttpClient secure(HttpClient client) {
        return client.secure(spec -> spec.sslContext(context).handlerConfigurator(handler -> {
            SSLParameters parameters = handler.engine().getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm(skipVerify ? "" : "HTTPS");
            if (serverName != null) {
                parameters.setServerNames(List.of(new SNIHostName(serverName)));
            }
            handler.engine().setSSLParameters(parameters);
        }));
    }
}
