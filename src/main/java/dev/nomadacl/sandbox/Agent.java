package dev.nomadacl.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code nomad agent} process, and the private folder that holds its settings, data and log. */
final class Agent {

    private static final Duration START_LIMIT = Duration.ofSeconds(90);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
    private static final int TAIL_LINES = 20;

    private final Path binary;
    private final Path folder;
    private volatile @Nullable Process process;
    private boolean deleted;

    Agent(Path binary, String hcl, String extraHcl) {
        this.binary = binary.toAbsolutePath();
        try {
            folder = Files.createTempDirectory("nomad-sandbox-").toAbsolutePath();
            Files.writeString(folder.resolve("base.hcl"), hcl);
        } catch (IOException e) {
            throw new UncheckedIOException("Nomad's temporary folder could not be made: " + e.getMessage(), e);
        }
        configure(extraHcl);
    }

    void configure(String extraHcl) {
        try {
            Files.writeString(folder.resolve("extra.hcl"), extraHcl);
        } catch (IOException e) {
            throw new UncheckedIOException("Nomad's settings could not be written: " + e.getMessage(), e);
        }
    }

    /** Returns once the agent holds its ports: a request sent sooner could reach a stranger that took one. */
    void launch() {
        spawn();
        await(() -> log().contains("Nomad agent started!"));
    }

    private synchronized void spawn() {
        if (deleted) {
            throw new IllegalStateException("This Nomad has been closed.");
        }
        var builder = new ProcessBuilder(command())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(logFile().toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(NOMAD|CONSUL|VAULT)_.*"));
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new IllegalStateException("Nomad could not be started: " + e.getMessage(), e);
        }
    }

    private List<String> command() {
        String dataDir = "-data-dir=" + folder.resolve("data");
        return List.of(binary.toString(), "agent", "-config=base.hcl", "-config=extra.hcl", dataDir);
    }

    void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (exitsWithin(POLL_INTERVAL)) {
                throw failure("Nomad exited before it was ready.");
            }
            if (System.nanoTime() - deadline > 0) {
                throw failure("Nomad was not ready after " + START_LIMIT.toSeconds() + " seconds.");
            }
        }
    }

    private boolean exitsWithin(Duration time) {
        Process current = process;
        try {
            return current == null || current.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for Nomad.", e);
        }
    }

    private IllegalStateException failure(String sentence) {
        List<String> lines = log().lines().toList();
        List<String> tail = lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
        return new IllegalStateException(sentence + " Its log ends:\n" + String.join("\n", tail));
    }

    boolean isRunning() {
        Process current = process;
        return current != null && current.isAlive();
    }

    synchronized void stop() {
        Process current = process;
        if (current != null) {
            current.destroy();
            current.onExit()
                    .completeOnTimeout(current, STOP_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        kill();
    }

    synchronized void kill() {
        Process current = process;
        if (current != null) {
            current.destroyForcibly().onExit().join();
        }
    }

    synchronized void delete() {
        if (deleted) {
            return;
        }
        deleted = true;
        kill();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(folder + " could not be removed: " + e.getMessage(), e);
        }
    }

    private String log() {
        try {
            return new String(Files.readAllBytes(logFile()), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Nomad's log could not be read: " + e.getMessage(), e);
        }
    }

    private Path logFile() {
        return folder.resolve("nomad.log");
    }
}
