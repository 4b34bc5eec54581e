package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** A server from {@code scripts/get-server} on a free loopback port, with a folder of its own. It ends with the JVM. */
final class LocalServer implements AutoCloseable {
    final Path binary;
    final Path folder;
    final int port;
    private final String crashSignal;
    private volatile @Nullable Process process;

    /** @param crashSignal ends the server and its children without letting them save anything */
    LocalServer(String name, String crashSignal) {
        this.crashSignal = crashSignal;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            binary = Path.of(
                    succeed(new ProcessBuilder("scripts/get-server", name)).strip());
            folder = Files.createTempDirectory("console-" + name + "-");
            port = free.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    static String succeed(ProcessBuilder program) {
        Finished run = Finished.run(program);
        assertThat(run.status()).as("%s: %s", program.command(), run.err()).isZero();
        return run.out();
    }

    /** Waits until the server's log has the words. */
    void start(ProcessBuilder program, String ready) {
        Path log = folder.resolve("log");
        try {
            Process started = program.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process = started;
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !started.isAlive() || Files.readString(log).contains(ready));
            assertThat(Files.readString(log)).contains(ready);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void crash() {
        Process running = process;
        if (running != null && running.isAlive()) {
            Signals.send(running, crashSignal);
            running.onExit().join();
        }
    }

    @Override
    public void close() {
        crash();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
