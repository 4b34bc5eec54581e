package dev.nomadacl.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Text that Nomad takes and PostgreSQL does not. */
@Tag("database")
class AwkwardTextTest {
    private final Rig rig = Rig.shared();

    @Test
    void aTokenWithNulInItsNameIsRecordedAndCanBeRevoked() {
        String stem = Rig.unique("nul");
        String accessor =
                rig.client(stem + "\0end", "readonly").path("AccessorID").asString();

        JsonNode made = await().atMost(Duration.ofSeconds(30))
                .until(() -> rig.api().audit("action:token.create target:" + accessor), events -> !events.isEmpty())
                .get(0);
        JsonNode revoked = rig.api().run(Map.of("revoke", List.of(accessor), "reason", "odd\0name"));

        assertThat(made.at("/target/name").asString()).isEqualTo(stem + "\uFFFDend");
        assertThat(made.at("/after/name").asString()).isEqualTo(stem + "\0end");
        assertThat(revoked.path("succeeded").asInt()).isOne();
        rig.api().get("/batches?before=a%00b").expect(200);
    }

    @Test
    void bothDatabasesGiveBackTheSameText() {
        List<String> read = rig.console()
                .bean(Store.class)
                .read(sql -> sql.list(
                        "select cast(? as varchar)", (row, number) -> row.getString(1), "a\0 \ud83d \udd11 🔑"))
                .block();

        assertThat(read).containsExactly("a\uFFFD \uFFFD \uFFFD 🔑");
    }
}
