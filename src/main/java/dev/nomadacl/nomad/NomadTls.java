package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The TLS side of the connection, from the same variables as Nomad's CLI. */
public final class NomadTls {
    private final UnaryOperator<@Nullable String> setting;
    private TlsFiles files;
    private volatile SslContext context;

    NomadTls(UnaryOperator<@Nullable String> setting) {
        this.setting = setting;
        this.files = TlsFiles.read(setting);
        this.context = contextFor(files);
    }

    /**
     * Reads the files again, for the connections made from now on, and says whether they have changed. It blocks.
     *
     * @throws IllegalArgumentException if they are not usable, as when half of a pair has been replaced
     */
    public synchronized boolean renew() {
        TlsFiles now = TlsFiles.read(setting);
        if (now.equals(files)) {
            return false;
        }
        context = contextFor(now);
        files = now;
        return true;
    }

    /**
     * Asks for, and verifies, one server name whatever the address. Setting only the SNI name would not do: the JDK then
     * also accepts a certificate for the address, and every Nomad client node has one for localhost.
     */
    SslHandler handler(ByteBufAllocator allocator, String host, int port) {
        return context.newHandler(allocator, requireNonNullElse(setting.apply("NOMAD_TLS_SERVER_NAME"), host), port);
    }

    private SslContext contextFor(TlsFiles read) {
        SslContextBuilder builder = SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
        if (requireNonNullElse(setting.apply("NOMAD_SKIP_VERIFY"), "").matches("1|[tT]|(?i:true)")) {
            builder.trustManager(InsecureTrustManagerFactory.INSTANCE).endpointIdentificationAlgorithm(null);
        } else if (!read.authorities().isEmpty()) {
            builder.trustManager(read.authorities());
        }
        PemIdentity client = read.client();
        if (client != null) {
            builder.keyManager(client.key(), client.chain());
        }
        try {
            return builder.build();
        } catch (SSLException e) {
            throw new IllegalArgumentException(
                    "Check NOMAD_CLIENT_CERT: Java cannot use it (" + e.getMessage() + ").", e);
        }
    }
}
