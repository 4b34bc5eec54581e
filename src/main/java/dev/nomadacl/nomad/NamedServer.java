package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;
import org.jspecify.annotations.Nullable;

/**
 * Asks for, and verifies, one server name whatever the address. Setting the SNI name is not enough: the JDK then also
 * accepts a certificate for the address, and every Nomad client node has one for localhost.
 */
final class NamedServer extends SslContext {

    private final Supplier<SslContext> context;
    private final @Nullable String name;

    /**
     * @param context asked for each connection, since certificates are renewed
     * @param name null to go by the address
     */
    NamedServer(Supplier<SslContext> context, @Nullable String name) {
        this.context = context;
        this.name = name;
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator, String address, int port) {
        return context.get().newEngine(allocator, requireNonNullElse(name, address), port);
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator) {
        return context.get().newEngine(allocator, name, -1);
    }

    @Override
    public boolean isClient() {
        return true;
    }

    @Override
    public List<String> cipherSuites() {
        return context.get().cipherSuites();
    }

    @Override
    @SuppressWarnings("deprecation")
    public io.netty.handler.ssl.ApplicationProtocolNegotiator applicationProtocolNegotiator() {
        return context.get().applicationProtocolNegotiator();
    }

    @Override
    public SSLSessionContext sessionContext() {
        return context.get().sessionContext();
    }
}
