package dev.nomadacl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.text.Json;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The fastest peer: keep-alive sockets straight to Nomad, with no library and nothing recorded. */
final class BareClient {
    private static final List<String> TEAMS =
            List.of("billing", "Search", "edge", "données", "ml-train", "payments.eu", "QA", "infra");

    private final URI nomad;
    private final String secret;

    BareClient(URI nomad, String secret) {
        this.nomad = nomad;
        this.secret = secret;
    }

    /** Varied names and grants. */
    static String tokenBody(int n) {
        return Json.write(Map.of(
                "Name",
                TEAMS.get(n % TEAMS.size()) + "-" + Integer.toString(n * 7_919, 36) + "-worker-" + n,
                "Type",
                "client",
                "Policies",
                n % 3 == 0 ? List.of("readonly", "deploy") : List.of("readonly"),
                "ExpirationTTL",
                Duration.ofHours(2 + n % 22).toNanos()));
    }

    /** Gives the accessors. */
    List<String> create(int count, int inFlight, IntFunction<String> body) {
        return each(
                count,
                inFlight,
                (connection, n) -> accessorIn(connection.call("POST", "/v1/acl/token", body.apply(n))));
    }

    void delete(List<String> accessors, int inFlight) {
        each(
                accessors.size(),
                inFlight,
                (connection, n) -> connection.call("DELETE", "/v1/acl/token/" + accessors.get(n), ""));
    }

    static String accessorIn(String token) {
        int start = token.indexOf("\"AccessorID\":\"") + "\"AccessorID\":\"".length();
        return token.substring(start, token.indexOf('"', start));
    }

    /** Does the work for each number below {@code count}, on so many connections. */
    List<String> each(int count, int inFlight, BiFunction<Connection, Integer, String> work) {
        String[] results = new String[count];
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            try (Socket socket = new Socket(nomad.getHost(), nomad.getPort())) {
                socket.setTcpNoDelay(true);
                Connection connection = new Connection(socket);
                for (int n = next.getAndIncrement(); n < count; n = next.getAndIncrement()) {
                    results[n] = work.apply(connection, n);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        IntStream.range(0, inFlight)
                .mapToObj(i -> CompletableFuture.runAsync(worker, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        return List.of(results);
    }

    final class Connection {
        private final OutputStream out;
        private final InputStream in;

        Connection(Socket socket) throws IOException {
            this.out = socket.getOutputStream();
            this.in = new BufferedInputStream(socket.getInputStream());
        }

        /** For the short replies that Nomad sends with a length. */
        String call(String method, String path, String body) {
            try {
                out.write((method + " " + path + " HTTP/1.1\r\nHost: nomad\r\nX-Nomad-Token: " + secret
                                + "\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body)
                        .getBytes(UTF_8));
                String status = line();
                int length = 0;
                for (String header = line(); !header.isEmpty(); header = line()) {
                    if (header.startsWith("Content-Length: ")) {
                        length = Integer.parseInt(header.substring("Content-Length: ".length()));
                    }
                }
                String reply = new String(in.readNBytes(length), UTF_8);
                if (!status.contains(" 200 ")) {
                    throw new IllegalStateException(status + ": " + reply);
                }
                return reply;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private String line() throws IOException {
            StringBuilder line = new StringBuilder();
            for (int c = in.read(); c != '\n' && c >= 0; c = in.read()) {
                line.append((char) c);
            }
            return line.toString().strip();
        }
    }
}
