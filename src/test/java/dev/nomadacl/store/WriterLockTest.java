package dev.nomadacl.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.testing.DatabaseLink;
import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The writer on a PostgreSQL whose connection breaks. */
class WriterLockTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static Rig rig;
    private static DatabaseLink link;
    private static JdbcTemplate database;

    @BeforeAll
    static void start() throws IOException {
        rig = Rig.standard().storingIn(LocalPostgres.shared());
        link = new DatabaseLink(LocalPostgres.shared());
        database = LocalPostgres.shared().adminOf(rig);
        database.execute("alter role console in database "
                + database.queryForObject("select current_database()", String.class) + " set synchronous_commit = off");
        rig.with("spring.datasource.url", link.urlFor(rig))
                .with("console.nomad.timeout", "2s")
                .start();
        store().run(sql -> sql.update("create table note (words varchar)")).block();
    }

    @AfterAll
    static void stop() throws IOException {
        rig.close();
        link.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommitWithNoAnswerHappensOnceAndMemoryFollows(boolean delivered) {
        String words = Rig.unique("lost");
        AtomicInteger runs = new AtomicInteger();
        AtomicInteger remembered = new AtomicInteger();
        link.loseCommitAfter(words, delivered);

        CompletableFuture<?> write = store().runEventually(sql -> {
                    runs.incrementAndGet();
                    sql.update("insert into note values (?)", words);
                    sql.afterCommit(remembered::incrementAndGet);
                })
                .toFuture();
        await().until(() -> link.isDown() && !lock().isHeld());

        assertThatThrownBy(() -> note("meanwhile")).isInstanceOf(StoreException.class);
        assertThat(write).isNotDone();
        assertThat(remembered).hasValue(0);
        link.up();
        assertThat(write).succeedsWithin(PATIENCE);
        assertThat(runs).hasValue(delivered ? 1 : 2);
        assertThat(remembered).hasValue(1);
        assertThat(count(words)).isOne();
    }

    @Test
    void nothingGoesToNomadWhileTheLockIsInDoubt() {
        link.down();
        await().until(() -> !lock().isLeased());

        assertThatThrownBy(() -> rig.console()
                        .bean(NomadWrites.class)
                        .delete(Kind.POLICY, "deploy", new Secret(rig.operatorSecret()))
                        .block())
                .hasMessageContaining("cannot confirm its lock");
        assertThat(rig.proxy().count(request -> request.method().equals("DELETE")))
                .isZero();
        link.up();
        await().atMost(PATIENCE).until(lock()::isLeased);
    }

    @Test
    void commitsAreDurableWhateverTheDatabaseIsSetTo() {
        assertThat(store().write(sql -> sql.list("show synchronous_commit", (row, number) -> row.getString(1)))
                        .block())
                .containsExactly("on");
    }

    /** Memory would be ahead of the database, as after a fail-over to a server that lagged. */
    @Test
    void aDatabaseThatHasLostCommitsIsNotCarriedOnWith() {
        note("confirmed");
        database.update("update lock_holder set commits = commits - 1");

        assertThatThrownBy(() -> note("fenced")).isInstanceOf(StoreException.class);
        assertThat(lock().lost().block(PATIENCE)).contains("has lost commits");
        assertThat(count("fenced")).isZero();
        rig.stop();
        rig.start();
        note("afresh");
    }

    private static void note(String words) {
        store().run(sql -> sql.update("insert into note values (?)", words)).block(PATIENCE);
    }

    private static int count(String words) {
        return database.queryForObject("select count(*) from note where words = ?", Integer.class, words);
    }

    private static Store store() {
        return rig.console().bean(Store.class);
    }

    private static WriterLock lock() {
        return rig.console().bean(WriterLock.class);
    }
}
