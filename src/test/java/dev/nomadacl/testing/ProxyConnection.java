package dev.nomadacl.testing;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's connection to the proxy, paired with one to Nomad, so that Nomad sees as many as the client opens. */
final class ProxyConnection {

    private final Socket client;
    private final InputStream in;
    private final Supplier<URI> nomad;
    private final Executor threads;
    private volatile @Nullable Upstream upstream;
    private volatile boolean streaming;
    private volatile boolean silenced;
    private volatile boolean late;

    ProxyConnection(Socket client, Supplier<URI> nomad, Executor threads) throws IOException {
        this.client = client;
        this.nomad = nomad;
        this.threads = threads;
        client.setTcpNoDelay(true);
        in = new BufferedInputStream(client.getInputStream());
    }

    void serve(Function<Request, Fault> faults) {
        try {
            while (isOpen()) {
                var exchange = new Exchange(this, HttpMessage.read(in));
                faults.apply(exchange.request()).applyTo(exchange);
            }
        } catch (IOException | InterruptedException ended) {
            // One side has gone, or the proxy is closing. Closing both passes that on.
        } finally {
            close();
        }
    }

    HttpMessage ask(HttpMessage request) throws IOException {
        return HttpMessage.read(upstream().send(request));
    }

    void reply(HttpMessage reply) throws IOException {
        reply.write(client.getOutputStream());
        if (reply.endsConnection()) {
            close();
        }
    }

    void stream(HttpMessage request) throws IOException {
        InputStream events = upstream().send(request);
        streaming = true;
        threads.execute(() -> pump(events));
        awaitHangUp();
    }

    private void pump(InputStream events) {
        byte[] buffer = new byte[16_384];
        try {
            for (int count = events.read(buffer); count >= 0; count = events.read(buffer)) {
                if (!silenced) {
                    client.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException ended) {
            // The same as the stream's end.
        }
        if (!silenced) {
            close();
        }
    }

    private Upstream upstream() throws IOException {
        URI address = nomad.get();
        Upstream current = upstream;
        if (current == null || !current.isOpenTo(address)) {
            close(current);
            current = new Upstream(address);
            upstream = current;
        }
        return current;
    }

    void awaitHangUp() throws IOException {
        in.transferTo(OutputStream.nullOutputStream());
        close();
    }

    void silenceStream() {
        silenced = streaming;
    }

    void markLate() {
        late = true;
    }

    boolean isLate() {
        return late;
    }

    boolean isOpen() {
        return !client.isClosed();
    }

    void reset() throws IOException {
        client.setSoLinger(true, 0);
        close();
    }

    void close() {
        close(client);
        close(upstream);
    }

    static void close(@Nullable Closeable socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
