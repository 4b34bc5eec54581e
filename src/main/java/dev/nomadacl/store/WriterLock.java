package dev.nomadacl.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.transaction.TransactionSystemException;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The right to write to a PostgreSQL that other consoles may share. Every transaction runs on the connection that holds
 * the advisory lock, so a console that has lost the lock can commit nothing. It is won at most once: after a broken
 * connection it is regained only if the database is exactly as this console left it.
 */
public final class WriterLock implements AutoCloseable {
    /** How long the server's word that the lock is ours is acted on. A successor waits for this to run out. */
    public static final Duration LEASE = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(WriterLock.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    /** After an outage of the database, the holder gets this long to come back before a standby competes. */
    private static final Duration HEAD_START = Duration.ofSeconds(5);

    /** @param atOnce whether the lock was free at the first try */
    public record Win(LockHolder predecessor, boolean atOnce) {}

    private enum State {
        WAITING,
        HOLDING,
        REGAINING,
        OVER
    }

    private final DataSource server;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("store-lock-"));
    private final CompletableFuture<Win> won = new CompletableFuture<>();
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private volatile State state = State.WAITING;
    private volatile long confirmedAt;
    private volatile @Nullable LockHolder other;
    private volatile boolean drained;
    private @Nullable LockHolder me;
    private @Nullable LockSession session;
    private long commits;
    private boolean commitInDoubt;
    private boolean firstTry = true;
    private boolean failing;
    private long competeFrom = System.nanoTime();

    /** @param server gives connections that are not pooled */
    WriterLock(DataSource server) {
        this.server = server;
    }

    /** Starts to compete, and answers when the lock is won. */
    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the executor is shut down.
    public Mono<Win> compete(LockHolder candidate) {
        thread.scheduleWithFixedDelay(() -> look(candidate), 0, LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        return won().publishOn(Schedulers.parallel());
    }

    Mono<Win> won() {
        return Mono.fromFuture(won, true);
    }

    /** Gives the reason once the lock is gone for good. Whatever is in memory is out of date from then on. */
    public Mono<String> lost() {
        return Mono.fromFuture(lost, true).publishOn(Schedulers.parallel());
    }

    /** While this console waits: the holder, as last read. */
    public @Nullable LockHolder otherHolder() {
        return other;
    }

    /** Whether the connection with the lock was sound when it was last used. */
    public boolean isHeld() {
        return state == State.HOLDING;
    }

    /** Whether no other console can have had the lock for longer than {@link #LEASE}. */
    public boolean isLeased() {
        return isHeld() && System.nanoTime() - confirmedAt < LEASE.toNanos();
    }

    /** Says that no call of this console or its predecessor is on its way, so that the next need not wait. */
    public void drained() {
        drained = true;
    }

    /** The connection of the transaction that {@link #transact} has open. */
    DataSource inTransaction() {
        return new DelegatingDataSource(server) {
            @Override
            public Connection getConnection() throws SQLException {
                return requireNonNull(session).borrow();
            }
        };
    }

    /** Returns if and only if the work is committed. When a commit gets no answer, it waits until it can find out. */
    synchronized void transact(Runnable work) {
        if (!isHeld()) {
            throw notHeld();
        }
        LockSession held = requireNonNull(session);
        prepare(held, work);
        long wanted = commits + 1;
        try {
            long asked = System.nanoTime();
            held.commit();
            commits = wanted;
            confirmedAt = asked;
        } catch (SQLException e) {
            disconnect(e);
            awaitRegained();
            if (commits != wanted) {
                throw new TransactionSystemException("The commit did not go through", e);
            }
        }
    }

    static TransactionSystemException notHeld() {
        return new TransactionSystemException("This console does not hold the database's lock");
    }

    private void prepare(LockSession held, Runnable work) {
        try {
            held.begin();
            work.run();
            held.count(requireNonNull(me), commits);
        } catch (SQLException e) {
            disconnect(e);
            throw new TransactionSystemException("The connection to the database has failed", e);
        } catch (RuntimeException | Error e) {
            try {
                held.rollBack();
            } catch (SQLException broken) {
                disconnect(e);
            }
            throw e;
        }
    }

    private synchronized void awaitRegained() {
        commitInDoubt = true;
        try {
            while (state == State.REGAINING) {
                wait();
            }
        } catch (InterruptedException e) {
            giveUp("The writer was interrupted.");
            Thread.currentThread().interrupt();
        }
        commitInDoubt = false;
    }

    private synchronized void look(LockHolder candidate) {
        me = candidate;
        try {
            if (state != State.OVER) {
                LockSession current = connected();
                if (state == State.WAITING) {
                    tryToWin(current, candidate);
                } else {
                    confirm(current, candidate);
                }
                failing = false;
            }
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            disconnect(e);
        }
        firstTry = false;
    }

    private LockSession connected() throws SQLException {
        if (session == null) {
            session = new LockSession(Postgres.forWriting(server.getConnection()));
            competeFrom = System.nanoTime() + (failing ? HEAD_START.toNanos() : 0);
        }
        return session;
    }

    private void tryToWin(LockSession current, LockHolder candidate) {
        long asked = System.nanoTime();
        if (asked - competeFrom < 0 || !current.tryLock()) {
            other = current.read().holder();
            current.endSilentHolder();
            return;
        }
        LockHolder predecessor = current.read().holder();
        current.claim(candidate);
        other = null;
        hold(asked);
        won.complete(new Win(predecessor, firstTry));
    }

    /** Having the lock on a new connection proves that the old one has ended, so the fate of its commit is final. */
    private void confirm(LockSession current, LockHolder candidate) {
        long asked = System.nanoTime();
        boolean locked = current.tryLock();
        LockSession.Row row = current.read();
        if (!row.holder().id().equals(candidate.id())) {
            giveUp("Another replica has taken over.");
        } else if (!locked) {
            current.endSilentHolder();
        } else if (row.commits() == commits || (commitInDoubt && row.commits() == commits + 1)) {
            commits = row.commits();
            hold(asked);
        } else {
            giveUp("The database has lost commits that it had confirmed.");
        }
    }

    private synchronized void hold(long since) {
        confirmedAt = since;
        state = State.HOLDING;
        notifyAll();
    }

    private void giveUp(String why) {
        end();
        lost.complete(why);
    }

    private synchronized void end() {
        state = State.OVER;
        closeSession();
        notifyAll();
    }

    private void disconnect(Throwable cause) {
        if (state == State.HOLDING) {
            state = State.REGAINING;
        }
        closeSession();
        if (!failing) {
            failing = true;
            LOG.warn(
                    "PostgreSQL is failing, so no change is accepted until it works again: {}",
                    requireNonNullElse(
                            NestedExceptionUtils.getMostSpecificCause(cause).getMessage(), "the connection has ended"));
        }
    }

    private void closeSession() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    @Override
    public synchronized void close() {
        thread.shutdown();
        try {
            if (drained && isHeld()) {
                requireNonNull(session).signOff(requireNonNull(me));
            }
        } catch (RuntimeException e) {
            disconnect(e);
        }
        end();
    }
}
