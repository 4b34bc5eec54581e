package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

@Tag("database")
class RotationTest {

    @AutoClose
    private static final Rig rig = Rig.standard().start();

    private final Api api = rig.api();
    private final String name = unique("turn");
    private final Agreement agreement = Agreement.on(rig, name);

    private final String made = api.start(creating(name + "-{n}", 2, "owner", "payments"));
    private final List<String> originals = agreement.holdsFor(made);

    @Test
    void replacesAtOnceWithTheSameGrantsLifetimeAndOwner() {
        String id = rotated("0s");

        List<String> replacements = agreement.holdsFor(made, id);

        assertThat(replacements).hasSize(2).doesNotContainAnyElementsOf(originals);
        JsonNode token = api.get("/tokens/" + replacements.get(0)).json();
        assertThat(Stream.of("name", "policies/0", "ttl", "owner", "global", "replaces")
                        .map(field -> token.at("/" + field).asString()))
                .containsExactly(name + "-1", "readonly", "1h", "payments", "false", originals.get(0));
        assertThat(values(agreement.events("token.rotate", "success"), "after/replacedBy"))
                .containsExactlyInAnyOrderElementsOf(replacements);
    }

    @Test
    void reissuesAsGlobal() {
        String id = api.start(Map.of("rotate", originals, "overlap", "0s", "global", true));

        assertThat(agreement.holdsFor(made, Agreement.succeeds(api, id, 2)))
                .hasSize(2)
                .allMatch(accessor -> rig.admin().token(accessor).path("Global").asBoolean())
                .doesNotContainAnyElementsOf(originals);
    }

    @Test
    void needsAnExplicitOverlap() {
        assertThat(api.post("/batches", Map.of("rotate", originals)).expect(422).text())
                .contains("Choose an overlap");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1s", "500ms"})
    void startsTheOverlapAtTheDownload(String overlap) {
        String id = rotated(overlap);
        assertThat(scheduled(id)).isZero();
        assertThat(rig.inNomad(name)).hasSize(4);

        api.secrets(id);

        Agreement.succeeds(api, revocationAfter(id), 2);
        assertThat(agreement.holdsFor(made, id)).hasSize(2).doesNotContainAnyElementsOf(originals);
        assertThat(values(agreement.events("token.revoke", "success"), "source"))
                .containsOnly("console");
    }

    @Test
    void keepsSecretsAndTheOverlapOverARestartAndSparesATokenWhoseReplacementIsGone() {
        String id = rotated("1h");
        List<JsonNode> secrets = api.secrets(id);
        database()
                .update(
                        "update scheduled_revocation set due_at = ? where batch_id = ?",
                        OffsetDateTime.now(ZoneOffset.UTC).plusSeconds(3),
                        id);
        rig.stop();
        rig.admin().deleteToken(secrets.get(0).path("accessorId").asString());
        rig.start();

        Agreement.succeeds(api, revocationAfter(id), 1);

        assertThat(agreement.holdsFor(made, id))
                .containsExactly(
                        originals.get(0), secrets.get(1).path("accessorId").asString());
        List<JsonNode> again = api.secrets(id);
        assertThat(again.get(0).path("reason").asString()).contains("gone");
        assertThat(again.get(1)).isEqualTo(secrets.get(1));
        assertThat(api.tokens(name + " downloaded-by:operator owner:payments")
                        .path("total")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void cancelsTheOverlapForGood() {
        String id = rotated("1h");
        api.secrets(id);
        assertThat(scheduled(id)).isEqualTo(2);

        api.post("/batches/" + id + "/cancel", null).expect(202);

        assertThat(agreement.holdsFor(made, id)).hasSize(4);
        assertThat(scheduled(id)).isZero();
    }

    @Test
    void rollsBackAllButAReplacementWhoseOriginalIsGone() {
        String id = rotated("1h");
        List<String> replacements = values(api.secrets(id), "accessorId");
        api.call("DELETE", "/tokens/" + originals.get(0), null).expect(204);

        JsonNode rollback =
                api.post("/batches/" + id + "/rollback", null).expect(202).json();

        Agreement.succeeds(api, rollback.path("id").asString(), 1);
        assertThat(rollback.at("/leftOut/0/reason").asString()).contains("It is kept");
        assertThat(agreement.holdsFor(made, id)).containsExactly(originals.get(1), replacements.get(0));
        assertThat(scheduled(id)).isZero();
    }

    @Test
    void refusesSecretsADayAfterTheEnd() {
        database().update("update batch set ended_at = ended_at - interval '1439' minute where id = ?", made);
        assertThat(api.secrets(made)).hasSize(2);

        database().update("update batch set ended_at = ended_at - interval '1' minute where id = ?", made);

        assertThat(api.post("/batches/" + made + "/secrets", null).expect(409).text())
                .contains("24 hours");
    }

    private String rotated(String overlap) {
        return Agreement.succeeds(api, api.start(rotating(originals, overlap)), 2);
    }

    private int scheduled(String id) {
        return rig.console().bean(BatchReports.class).scheduled(id).block().count();
    }

    private String revocationAfter(String rotation) {
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> api.get("/batches").json().at("/items/0"),
                        newest -> newest.path("parentId").asString("").equals(rotation))
                .path("id")
                .asString();
    }

    private static JdbcTemplate database() {
        return new JdbcTemplate(rig.console().bean(DataSource.class));
    }
}
