package dev.nomadacl.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.LocalValkey;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Starting the jar on PostgreSQL. */
class PostgresStartIT {
    private static final Fleet FLEET = new Fleet();

    @AfterAll
    static void stop() {
        FLEET.close();
    }

    @Test
    void aDatabaseOrSessionStoreThatRefusesGetsOneSentence() {
        assertSentence(Map.of("SPRING_DATASOURCE_PASSWORD", "wrong"), "password authentication failed");
        try (LocalValkey valkey = new LocalValkey()) {
            valkey.crash();
            assertSentence(Map.of("SPRING_DATA_REDIS_URL", valkey.url()), "Check SPRING_DATA_REDIS_URL");
        }
        FLEET.postgres.crash();
        try {
            assertSentence(Map.of(), "that PostgreSQL is up");
        } finally {
            FLEET.postgres.start();
        }
    }

    @Test
    void aConsoleThatIsKilledAndStartedInItsOwnPlaceDoesNotWaitAndOneWithAnotherKeyCannotJoin() {
        Map<String, String> place = Map.of("CONSOLE_DATA_DIR", FLEET.rig.data().toString());
        FLEET.start(place).kill();

        JarConsole again = FLEET.start(place);

        assertThat(again.output()).hasLineCount(1);
        assertSentence(Map.of("CONSOLE_AUDIT_KEY_FILE", ""), "signs the log with another key");
        FLEET.assertChainIsWhole(again);
    }

    private static void assertSentence(Map<String, String> settings, String expected) {
        JarConsole console = FLEET.launch(settings);
        assertThat(console.awaitExit()).as(console.output()).isOne();
        assertThat(console.output()).hasLineCount(1).contains(expected).doesNotContain("Exception");
    }
}
