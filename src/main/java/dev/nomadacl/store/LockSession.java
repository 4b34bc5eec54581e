package dev.nomadacl.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One connection to PostgreSQL that may hold the advisory lock. The lock lasts exactly as long as it does. */
final class LockSession implements AutoCloseable {
    /** The table's own id is the key's second half, so consoles in other schemas have other locks. */
    private static final int LOCK_CLASS = 0x4e41434c;

    /** A holder speaks twice a second. One that has kept the server waiting for so long is frozen or cut off. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    record Row(LockHolder holder, long commits) {}

    private final Connection connection;
    private final SingleConnectionDataSource source;
    private final JdbcTemplate jdbc;
    private boolean locked;

    LockSession(Connection connection) {
        this.connection = connection;
        this.source = new SingleConnectionDataSource(connection, true);
        this.jdbc = new JdbcTemplate(source);
    }

    /** Closing it does nothing. */
    Connection borrow() throws SQLException {
        return source.getConnection();
    }

    boolean tryLock() {
        locked = locked
                || Boolean.TRUE.equals(jdbc.queryForObject(
                        "select pg_try_advisory_lock(?, 'lock_holder'::regclass::oid::int)",
                        Boolean.class,
                        LOCK_CLASS));
        return locked;
    }

    /** The server's own time-outs would not do: they miss a client that stops in the middle of a JDBC batch. */
    void endSilentHolder() {
        jdbc.queryForList("""
                select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
                where locktype = 'advisory' and granted and database = datid and datname = current_database()
                    and classid::int = ? and objid = 'lock_holder'::regclass and objsubid = 2
                    and wait_event_type = 'Client' and state_change < now() - ? * interval '1 second'""", LOCK_CLASS, LONGEST_SILENCE.toSeconds());
    }

    Row read() {
        return jdbc.queryForObject(
                "select * from lock_holder",
                (row, number) -> new Row(
                        new LockHolder(
                                row.getString("id"),
                                row.getString("address"),
                                row.getString("relay_key"),
                                row.getString("signing_key"),
                                Duration.ofMillis(row.getLong("drain_millis"))),
                        row.getLong("commits")));
    }

    void claim(LockHolder me) {
        jdbc.update(
                "update lock_holder set id = ?, address = ?, relay_key = ?, signing_key = ?, drain_millis = ?, commits = 0",
                me.id(),
                me.address(),
                me.relayKey(),
                me.signingKey(),
                me.drain().toMillis());
    }

    void signOff(LockHolder me) {
        jdbc.update("update lock_holder set drain_millis = 0 where id = ?", me.id());
    }

    void begin() throws SQLException {
        connection.setAutoCommit(false);
    }

    /** Holds even behind a pooler that has handed the lock's session to someone else. */
    void count(LockHolder me, long commitsSoFar) throws SQLException {
        if (jdbc.update(
                        "update lock_holder set commits = commits + 1 where id = ? and commits = ?",
                        me.id(),
                        commitsSoFar)
                != 1) {
            connection.close();
            throw new SQLException("Another console has written to this database");
        }
    }

    void commit() throws SQLException {
        connection.commit();
        connection.setAutoCommit(true);
    }

    void rollBack() throws SQLException {
        connection.rollback();
        connection.setAutoCommit(true);
    }

    @Override
    public void close() {
        source.destroy();
    }
}
