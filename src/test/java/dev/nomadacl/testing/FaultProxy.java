package dev.nomadacl.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A loopback HTTP/1.1 proxy that stands in front of a real Nomad and disturbs the requests that a test picks. When
 * Nomad cannot be reached, the client's connection is closed without an answer.
 */
public final class FaultProxy implements AutoCloseable {

    private static final int BACKLOG = 1024;

    private final ExecutorService threads = Executors.newCachedThreadPool(FaultProxy::daemon);
    private final Set<ProxyConnection> connections = ConcurrentHashMap.newKeySet();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final AtomicInteger peak = new AtomicInteger();
    private final int port;
    private volatile URI upstream;
    private volatile Function<Request, Fault> faults = request -> Fault.pass();
    private Closeable portHolder = () -> {};
    private CompletableFuture<Void> accepting = CompletableFuture.completedFuture(null);

    public FaultProxy(URI upstream) {
        this.upstream = upstream;
        port = listen(0);
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + port);
    }

    /** Decides the fate of each later request. It is called from many threads at once. */
    public void faults(Function<Request, Fault> chooser) {
        faults = chooser;
    }

    public void passAll() {
        faults(request -> Fault.pass());
    }

    /** Later requests go to this server, also on connections that are already open. Open event streams stay put. */
    public void upstream(URI address) {
        upstream = address;
    }

    public void cutConnections() {
        connections.forEach(ProxyConnection::close);
    }

    /** The event streams that are open now stay open and carry nothing more. New ones work. */
    public void silenceStreams() {
        connections.forEach(ProxyConnection::silenceStream);
    }

    /** Cuts every connection and refuses new ones. */
    public synchronized void down() {
        releasePort();
        cutConnections();
        // Bound but not listening: connections are refused, and no other program is given the port.
        var placeholder = new Socket();
        portHolder = placeholder;
        try {
            placeholder.setReuseAddress(true);
            placeholder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void up() {
        releasePort();
        listen(port);
    }

    /** Counts the requests received so far, whatever became of them. */
    public int count(Predicate<Request> which) {
        return (int) requests.stream().filter(which).count();
    }

    public int openConnections() {
        return (int) connections.stream().filter(ProxyConnection::isOpen).count();
    }

    public int peakConnections() {
        return peak.get();
    }

    /** How many requests given {@link Fault#landLate} have not landed yet. */
    public int lateRequests() {
        return (int) connections.stream().filter(ProxyConnection::isLate).count();
    }

    @Override
    public synchronized void close() {
        releasePort();
        cutConnections();
        threads.shutdownNow();
    }

    private int listen(int wantedPort) {
        try {
            var server = new ServerSocket();
            portHolder = server;
            server.setReuseAddress(true);
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), wantedPort), BACKLOG);
            accepting = CompletableFuture.runAsync(() -> accept(server), threads);
            return server.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The port is free only once the thread that was accepting on it has returned. */
    private void releasePort() {
        ProxyConnection.close(portHolder);
        accepting.join();
    }

    private void accept(ServerSocket server) {
        while (!server.isClosed()) {
            try {
                var connection = new ProxyConnection(server.accept(), () -> upstream, threads);
                connections.add(connection);
                peak.accumulateAndGet(openConnections(), Math::max);
                threads.execute(() -> serve(connection));
            } catch (IOException gone) {
                // That client has left already, or the port was released.
            }
        }
    }

    private void serve(ProxyConnection connection) {
        try {
            connection.serve(request -> {
                requests.add(request);
                return faults.apply(request);
            });
        } finally {
            connections.remove(connection);
        }
    }

    private static Thread daemon(Runnable task) {
        var thread = new Thread(task, "fault-proxy");
        thread.setDaemon(true);
        return thread;
    }
}
