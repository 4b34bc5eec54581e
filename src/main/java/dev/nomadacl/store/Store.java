package dev.nomadacl.store;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Runs SQL off the event loop: reads on a small pool, and writes in order on one thread. */
@Component
@DependsOnDatabaseInitialization
public final class Store implements AutoCloseable {
    private static final int READERS = 4;
    private static final Duration GIVING_WAY = Duration.ofMillis(20);
    private static final Retry WHILE_FAILING = Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(100))
            .maxBackoff(Duration.ofSeconds(2))
            .filter(StoreException.class::isInstance);

    private final JdbcTemplate jdbc;
    private final ReadWriteLock open = new ReentrantReadWriteLock();
    private volatile BooleanSupplier busy = () -> false;
    private final GroupWriter writer;
    private final Mono<?> firstTurn;
    private final Scheduler readers = Schedulers.newBoundedElastic(READERS, 10_000, "store-read", 60, true);
    private volatile boolean closed;

    Store(DataSource database, @Nullable WriterLock lock) {
        this.jdbc = new JdbcTemplate(database);
        this.writer = new GroupWriter(open.readLock(), database, lock);
        this.firstTurn = lock == null ? Mono.empty() : lock.won();
    }

    public <T> Mono<T> read(Function<Sql, T> query) {
        // A future, so that cancelling never interrupts a thread that is inside the database.
        return Mono.fromFuture(() -> CompletableFuture.supplyAsync(() -> whileOpen(query), readers::schedule), true)
                .transform(Store::offDatabaseThreads);
    }

    /**
     * Runs the work in a transaction, and answers once that is on disk. From the moment of subscription it runs even if
     * the subscriber goes away. It may be run more than once, so it changes nothing else but through {@link
     * Sql#afterCommit}. It can fail after its commit, if the disk cannot be synced.
     */
    public <T> Mono<T> write(Function<Sql, T> work) {
        return Mono.fromFuture(() -> writer.submit(work), true).transform(Store::offDatabaseThreads);
    }

    public Mono<Void> run(Consumer<Sql> work) {
        return write(withoutResult(work)).then();
    }

    /** A write that must not be lost: it is tried for as long as the database fails, and committed once. On a standby it waits for the lock. */
    public <T> Mono<T> writeEventually(Function<Sql, T> work) {
        return Mono.defer(() -> {
            AtomicReference<@Nullable T> committed = new AtomicReference<>();
            return write(sql -> {
                        T earlier = committed.get();
                        T result = earlier == null ? work.apply(sql) : earlier;
                        sql.afterCommit(() -> committed.set(result));
                        return result;
                    })
                    .transform(this::whileFailing)
                    .delaySubscription(firstTurn);
        });
    }

    public Mono<Void> runEventually(Consumer<Sql> work) {
        return writeEventually(withoutResult(work)).then();
    }

    public <T> Mono<T> readEventually(Function<Sql, T> query) {
        return whileFailing(read(query));
    }

    /** Work that outlives the store is dropped, as if the process had ended. The next start settles it. */
    private <T> Mono<T> whileFailing(Mono<T> attempt) {
        return Mono.defer(() -> closed ? Mono.<T>never() : attempt).retryWhen(WHILE_FAILING);
    }

    /** False on a replica that does not have the lock just now. */
    public boolean takesWrites() {
        return writer.isOpen();
    }

    /** Names urgent work. While it goes on, compaction waits and long reads give way. */
    public void busyWhile(BooleanSupplier urgent) {
        busy = urgent;
    }

    /** For between the pages of a long read. */
    public Mono<Void> giveWay() {
        return Mono.defer(() -> isBusy() ? Mono.delay(GIVING_WAY).then() : Mono.empty());
    }

    public boolean isBusy() {
        return busy.getAsBoolean();
    }

    /** Runs while every read and write waits. */
    void alone(Runnable work) {
        open.writeLock().lock();
        try {
            work.run();
        } finally {
            open.writeLock().unlock();
        }
    }

    private <T> T whileOpen(Function<Sql, T> query) {
        open.readLock().lock();
        try {
            return query.apply(new Sql(jdbc));
        } finally {
            open.readLock().unlock();
        }
    }

    private static Function<Sql, Boolean> withoutResult(Consumer<Sql> work) {
        return sql -> {
            work.accept(sql);
            return true;
        };
    }

    private static <T> Mono<T> offDatabaseThreads(Mono<T> result) {
        return result.onErrorMap(error -> !(error instanceof ErrorResponse), StoreException::new)
                .publishOn(Schedulers.parallel());
    }

    @Override
    public void close() {
        closed = true;
        writer.close();
        readers.dispose();
    }
}
