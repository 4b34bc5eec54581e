package dev.nomadacl.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;

/** A real nginx in one process, with all its files in a folder that the test owns. */
public final class Nginx implements AutoCloseable {
    private static final String CONFIG = """
            daemon off;
            master_process off;
            user %s %s;
            pid nginx.pid;
            events {}
            http {
              log_format brief '$status $uri';
              access_log access.log brief;
              client_body_temp_path tmp;
              proxy_temp_path tmp;
              fastcgi_temp_path tmp;
              uwsgi_temp_path tmp;
              scgi_temp_path tmp;
              server { %s }
            }
            """;

    private final Path folder;
    private final Process process;

    /** @param server the inside of a server block */
    public Nginx(Path folder, String server) throws IOException {
        String binary = requireNonNull(System.getenv("NGINX_BIN"), "Set NGINX_BIN to what scripts/get-nginx prints");
        PosixFileAttributes own = Files.readAttributes(folder, PosixFileAttributes.class);
        this.folder = folder;
        Files.writeString(
                folder.resolve("nginx.conf"),
                CONFIG.formatted(own.owner().getName(), own.group().getName(), server));
        this.process = new ProcessBuilder(binary, "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("nginx.log").toFile())
                .start();
        // The file is written once the sockets are listening.
        await().until(() -> !process.isAlive() || Files.exists(folder.resolve("nginx.pid")));
        assertThat(process.isAlive())
                .as(Files.readString(folder.resolve("nginx.log")))
                .isTrue();
    }

    /** The status and path of each request so far. */
    public List<String> requests() throws IOException {
        return Files.readAllLines(folder.resolve("access.log"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
