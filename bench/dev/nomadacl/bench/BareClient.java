package dev.nomadacl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The fastest peer: keep-alive sockets straight to Nomad, with no library and nothing recorded. */
final class BareClient {
    private final URI nomad;
    private final String secret;
    private final int inFlight;

    BareClient(URI nomad, String secret, int inFlight) {
        this.nomad = nomad;
        this.secret = secret;
        this.inFlight = inFlight;
    }

    /** Written beforehand, so that writing them is not timed. */
    static List<String> bodies(List<Wish> wishes) {
        return wishes.stream().map(Wish::nomadBody).toList();
    }

    /** Gives the accessors. */
    List<String> create(List<String> bodies) {
        return each(bodies.size(), (connection, n) -> connection.create(bodies.get(n)));
    }

    /** As Terraform's provider does. */
    List<String> createAndRead(List<String> bodies) {
        return each(bodies.size(), (connection, n) -> connection.onToken("GET", connection.create(bodies.get(n)), ""));
    }

    /** Makes each replacement, and then deletes its original. Gives the new accessors. */
    List<String> rotate(List<String> accessors, List<String> bodies) {
        return each(accessors.size(), (connection, n) -> {
            String replacement = connection.create(bodies.get(n));
            connection.onToken("DELETE", accessors.get(n), "");
            return replacement;
        });
    }

    /** Reads each token first, since an update has to repeat its expiry exactly. */
    void edit(List<String> accessors, List<String> bodies) {
        each(accessors.size(), (connection, n) -> {
            String token = connection.onToken("GET", accessors.get(n), "");
            String kept = "{" + member("AccessorID", token) + member("ExpirationTime", token);
            return connection.onToken(
                    "POST", accessors.get(n), kept + bodies.get(n).substring(1));
        });
    }

    void revoke(List<String> accessors) {
        each(accessors.size(), (connection, n) -> connection.onToken("DELETE", accessors.get(n), ""));
    }

    private static String member(String field, String token) {
        String value = textOf(field, token);
        return value.isEmpty() ? "" : '"' + field + "\":\"" + value + "\",";
    }

    /** Empty if the token has no such text. */
    private static String textOf(String field, String token) {
        String key = '"' + field + "\":\"";
        int at = token.indexOf(key);
        return at < 0 ? "" : token.substring(at + key.length(), token.indexOf('"', at + key.length()));
    }

    /** Does the work for each number below {@code count}. */
    private List<String> each(int count, BiFunction<Connection, Integer, String> work) {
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
                .mapToObj(i -> Timing.meanwhile(worker))
                .toList()
                .forEach(CompletableFuture::join);
        return List.of(results);
    }

    private final class Connection {
        private final OutputStream out;
        private final InputStream in;

        Connection(Socket socket) throws IOException {
            this.out = socket.getOutputStream();
            this.in = new BufferedInputStream(socket.getInputStream());
        }

        String create(String body) {
            return textOf("AccessorID", call("POST", "/v1/acl/token", body));
        }

        String onToken(String method, String accessor, String body) {
            return call(method, "/v1/acl/token/" + accessor, body);
        }

        /** For the short replies that Nomad sends with a length. */
        private String call(String method, String path, String body) {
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
