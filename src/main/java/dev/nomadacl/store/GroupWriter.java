package dev.nomadacl.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.ErrorResponse;

/** The one writer. Whatever is waiting goes into one transaction, so that many writes share one sync to disk. */
final class GroupWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupWriter.class);
    private static final int MOST_WAITING = 10_000;
    private static final int LARGEST_GROUP = 256;

    private final JdbcTemplate jdbc;
    private final Consumer<Runnable> transaction;
    private final @Nullable WriterLock lock;
    private final BlockingQueue<Job<?>> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(new CustomizableThreadFactory("store-write-"));
    private final Lock open;
    private boolean failing;

    /** @param lock null for H2, which no other console can open */
    GroupWriter(Lock open, DataSource database, @Nullable WriterLock lock) {
        TransactionTemplate pooled = new TransactionTemplate(new DataSourceTransactionManager(database));
        this.open = open;
        this.lock = lock;
        this.jdbc = new JdbcTemplate(lock == null ? database : lock.inTransaction());
        this.transaction = lock == null ? work -> pooled.executeWithoutResult(status -> work.run()) : lock::transact;
    }

    boolean isOpen() {
        return lock == null || lock.isHeld();
    }

    <T> CompletableFuture<T> submit(Function<Sql, T> work) {
        if (!isOpen()) {
            // The thread may be waiting to learn what became of a commit, and a refusal should be quick.
            throw WriterLock.notHeld();
        }
        Job<T> job = new Job<>(work, new CompletableFuture<>());
        waiting.add(job);
        thread.execute(this::commitWaiting);
        return job.result();
    }

    private void commitWaiting() {
        List<Job<?>> group = new ArrayList<>();
        if (waiting.drainTo(group, LARGEST_GROUP) > 0) {
            open.lock();
            try {
                commit(group);
            } finally {
                open.unlock();
            }
        }
    }

    private void commit(List<Job<?>> group) {
        Sql sql = new Sql(jdbc);
        List<Runnable> answers = new ArrayList<>();
        try {
            transaction.accept(() -> group.forEach(job -> answers.add(job.run(sql))));
        } catch (RuntimeException | OutOfMemoryError e) {
            if (group.size() > 1 && answers.size() < group.size() && !(e instanceof TransactionException)) {
                // One job's failure must not fail the others.
                group.forEach(job -> commit(List.of(job)));
            } else {
                fail(group, e);
            }
            return;
        }
        try {
            sql.committed();
            if (lock == null) {
                // H2 never syncs on commit.
                jdbc.execute("CHECKPOINT SYNC");
            }
            failing = false;
            answers.forEach(Runnable::run);
        } catch (RuntimeException e) {
            fail(group, e);
        }
    }

    private void fail(List<Job<?>> group, Throwable cause) {
        if (!failing && isOpen() && !(cause instanceof ErrorResponse)) {
            failing = true;
            LOG.error("The database is failing, so no change is accepted until it works again", cause);
        }
        group.forEach(job -> job.result().completeExceptionally(cause));
    }

    @Override
    public void close() {
        thread.shutdown();
        try {
            if (!thread.awaitTermination(20, TimeUnit.SECONDS)) {
                LOG.warn("Stopping with {} writes still waiting for the database", waiting.size());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private record Job<T>(Function<Sql, T> work, CompletableFuture<T> result) {
        /** Does the work, and gives the action that hands over its result. */
        Runnable run(Sql sql) {
            T value = work.apply(sql);
            return () -> result.complete(value);
        }
    }
}
