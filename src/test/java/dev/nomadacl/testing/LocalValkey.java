package dev.nomadacl.testing;

import dev.nomadacl.text.Ids;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A real Valkey, or Redis, on loopback, with a password. It keeps what it is given in files, across a restart. */
public final class LocalValkey implements AutoCloseable {
    private final LocalServer server = new LocalServer("valkey", "KILL");
    private final String password = Ids.next();

    public LocalValkey() {
        start();
    }

    public String url() {
        return "redis://:" + password + "@127.0.0.1:" + server.port;
    }

    public void start() {
        server.start(
                new ProcessBuilder(
                        server.binary.toString(),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(server.port),
                        "--requirepass",
                        password,
                        "--save",
                        "",
                        "--appendonly",
                        "yes",
                        "--appendfsync",
                        "always"),
                "Ready to accept connections");
    }

    public void crash() {
        server.crash();
    }

    /** Every command that has changed something. */
    public String everythingWritten() throws IOException {
        StringBuilder written = new StringBuilder();
        try (Stream<Path> files = Files.walk(server.folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".aof")).toList()) {
                written.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return written.toString();
    }

    @Override
    public void close() {
        server.close();
    }
}
