package dev.nomadacl.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/**
 * Looks after H2's file, which grows with every synced commit and never shrinks by itself. Compaction and backup share
 * one thread, so they never overlap. With any other database this does nothing.
 */
@Component
public final class DatabaseFile implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseFile.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(250);
    private static final Duration QUIET = Duration.ofSeconds(3);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    private final Store store;
    private final DataSource database;
    private final JdbcTemplate jdbc;
    private final @Nullable Path file;
    private final long slack;
    private final AtomicBoolean backingUp = new AtomicBoolean();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("store-file-"));
    private Instant notBefore = Instant.EPOCH;

    @SuppressWarnings("FutureReturnValueIgnored")
    DatabaseFile(Store store, DataSource database, @Value("${console.compaction-slack:80MB}") DataSize slack) {
        this.store = store;
        this.database = database;
        this.jdbc = new JdbcTemplate(database);
        this.file = locate();
        this.slack = slack.toBytes();
        if (file != null) {
            thread.scheduleWithFixedDelay(
                    this::compactIfDue, LOOK_EVERY.toMillis(), LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    public boolean exists() {
        return file != null;
    }

    /** Makes a zip of the database and the given texts while writes go on, and removes it once it has been used. */
    public Mono<Void> backup(Mono<Map<String, String>> texts, Function<Path, Mono<Void>> use) {
        Path zip = beside(".backup.zip");
        return Mono.using(
                () -> {
                    if (!backingUp.compareAndSet(false, true)) {
                        throw new ResponseStatusException(HttpStatus.CONFLICT, "Another backup is under way.");
                    }
                    return zip;
                },
                claimed -> texts.flatMap(given -> Mono.fromFuture(
                                        CompletableFuture.supplyAsync(() -> copyTo(zip, given), thread), true)
                                .onErrorMap(StoreException::new))
                        .flatMap(use),
                claimed -> {
                    thread.execute(() -> zip.toFile().delete());
                    backingUp.set(false);
                });
    }

    private Path copyTo(Path zip, Map<String, String> texts) {
        jdbc.update("backup to ?", zip.toString());
        try (FileSystem entries = FileSystems.newFileSystem(zip)) {
            for (Map.Entry<String, String> text : texts.entrySet()) {
                Files.writeString(entries.getPath(text.getKey()), text.getValue());
            }
            return zip;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void compactIfDue() {
        try {
            if (Instant.now().isAfter(notBefore) && !store.isBusy() && isDue(requireNonNull(file))) {
                store.alone(this::compact);
                Files.writeString(beside(".compacted"), String.valueOf(Files.size(requireNonNull(file))));
            }
        } catch (IOException | RuntimeException e) {
            notBefore = Instant.now().plus(AFTER_FAILURE);
            LOG.warn("The database file could not be compacted: {}", e.toString());
        }
    }

    /** Early if nobody would notice, and otherwise only when the file nears its limit. */
    private boolean isDue(Path path) throws IOException {
        long size = Files.size(path);
        if (size <= slack / 2) {
            return false;
        }
        long compacted = lastCompactedSize();
        boolean quiet = Files.getLastModifiedTime(path)
                .toInstant()
                .isBefore(Instant.now().minus(QUIET));
        return size > 3 * compacted + slack || (quiet && size > 2 * compacted + slack / 2);
    }

    private long lastCompactedSize() throws IOException {
        Path note = beside(".compacted");
        String size = Files.exists(note) ? Files.readString(note) : "";
        return size.matches("\\d{1,15}") ? Long.parseLong(size) : 0;
    }

    /** H2 writes a new file and renames it over the old, so a kill at any moment leaves one of them whole. */
    private void compact() {
        try {
            HikariDataSource pool = database.unwrap(HikariDataSource.class);
            try (Connection connection =
                            DriverManager.getConnection(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
                    Statement statement = connection.createStatement()) {
                statement.execute("shutdown compact");
            } finally {
                pool.getHikariPoolMXBean().softEvictConnections();
            }
            jdbc.execute("checkpoint sync");
        } catch (SQLException e) {
            throw new StoreException(e);
        }
    }

    private @Nullable Path locate() {
        String url = jdbc.execute((ConnectionCallback<String>)
                connection -> connection.getMetaData().getURL());
        if (url == null || !url.matches("jdbc:h2:(?!mem:|tcp:|ssl:).*")) {
            return null;
        }
        String path = requireNonNull(jdbc.queryForObject("select database_path()", String.class));
        return Path.of(path.replaceFirst("^([a-z]{2,}:)+", "") + ".mv.db");
    }

    private Path beside(String suffix) {
        return Path.of(requireNonNull(file).toString().replaceFirst("\\.mv\\.db$", suffix));
    }

    @Override
    public void close() {
        thread.shutdown();
        try {
            if (!thread.awaitTermination(1, TimeUnit.MINUTES)) {
                LOG.warn("Stopping while the database file is being compacted or copied");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
