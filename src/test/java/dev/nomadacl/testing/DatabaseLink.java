package dev.nomadacl.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Stands between a console and its PostgreSQL, and breaks the connection as a network would. */
public final class DatabaseLink implements AutoCloseable {
    private record Trap(String after, boolean delivered) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Trap> trap = new AtomicReference<>();
    private final int serverPort;
    private volatile boolean down;

    public DatabaseLink(LocalPostgres server) throws IOException {
        serverPort = server.port();
        threads.execute(this::accept);
    }

    /** The rig's database by way of this link, with each statement sent as text. */
    public String urlFor(Rig rig) {
        return rig.settings()
                        .get("spring.datasource.url")
                        .toString()
                        .replace(":" + serverPort + "/", ":" + listener.getLocalPort() + "/")
                + "?sslmode=disable&prepareThreshold=0";
    }

    /** The first commit after these words gets no answer, whether or not it reaches the server, and the link goes down. */
    public void loseCommitAfter(String words, boolean delivered) {
        trap.set(new Trap(words, delivered));
    }

    public boolean isDown() {
        return down;
    }

    public void down() {
        down = true;
        sockets.forEach(IOUtils::closeQuietly);
    }

    public void up() {
        down = false;
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                threads.execute(() -> carry(client));
            } catch (IOException closed) {
                return;
            }
        }
    }

    private void carry(Socket client) {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            sockets.add(client);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            threads.execute(() -> carryReplies(server, client));
            carryRequests(client, server);
        } catch (IOException ended) {
            sockets.remove(client);
        }
    }

    private void carryRequests(Socket client, Socket server) throws IOException {
        byte[] bytes = new byte[65_536];
        Trap armed = null;
        for (int count; !down && (count = client.getInputStream().read(bytes)) > 0; ) {
            String text = new String(bytes, 0, count, StandardCharsets.ISO_8859_1);
            Trap set = trap.get();
            if (set != null && text.contains(set.after()) && trap.compareAndSet(set, null)) {
                armed = set;
            }
            boolean sprung = armed != null && text.contains("COMMIT");
            if (sprung) {
                down();
            }
            if (!sprung || armed.delivered()) {
                server.getOutputStream().write(bytes, 0, count);
            }
        }
    }

    private void carryReplies(Socket server, Socket client) {
        try (client) {
            server.getInputStream().transferTo(client.getOutputStream());
        } catch (IOException ended) {
            sockets.remove(client);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        down();
        threads.shutdown();
    }
}
