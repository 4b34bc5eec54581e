package dev.nomadacl.audit.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.text.Json;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OcsfTest {
    private static final Actor ALICE = new Actor("accessor", "alice", "10.0.0.1");
    private static final Target TOKEN = new Target("token", "id", "ci", "eu");

    @ParameterizedTest
    @CsvSource({
        "token.create, 300401, /entity/uid", "token.view, 300402, /entity/uid",
                "token.update, 300403, /entity_result/data/v",
        "token.revoke, 300404, /entity/data/v", "token.expire, 300404, /entity/uid",
                "session.signin, 300201, /user/uid",
        "session.signout, 300202, /service/name", "audit.export, 600302, /api/operation",
                "batch.start, 600399, /src_endpoint/ip"
    })
    void eachActionHasItsClassAndWhatThatRequires(String action, int type, String required) {
        JsonNode json = ocsf(action, Outcome.SUCCESS, ALICE, null);

        assertThat(json.path("type_uid").asInt())
                .isEqualTo(type)
                .isEqualTo(json.path("class_uid").asInt() * 100
                        + json.path("activity_id").asInt());
        assertThat(json.path("category_uid").asInt()).isEqualTo(type / 100_000);
        assertThat(json.at(required).isValueNode()).isTrue();
        assertThat(json.path("time").asLong()).isEqualTo(1_234);
        assertThat(json.at("/metadata/version").asString()).isEqualTo("1.8.0");
    }

    @Test
    void noActorIsMadeUp() {
        assertThat(ocsf("token.create", Outcome.SUCCESS, null, null).has("actor"))
                .isFalse();
        assertThat(ocsf("session.signin", Outcome.DENIED, new Actor(null, null, "::1"), Failure.of("no"))
                        .at("/user/type_id")
                        .asInt(-1))
                .isZero();
    }

    @Test
    void aFailedCallKeepsItsStatusAndPath() {
        JsonNode json =
                ocsf("nomad.error", Outcome.FAILURE, null, new Failure(500, "GET", "/v1/acl/tokens", "no leader"));

        assertThat(Stream.of("/status_id", "/status_code", "/status_detail", "/api/operation", "/actor/app_name")
                        .map(path -> json.at(path).asString()))
                .containsExactly("2", "500", "no leader", "GET /v1/acl/tokens", "Nomad ACL Console");
    }

    private static JsonNode ocsf(String action, Outcome outcome, @Nullable Actor actor, @Nullable Failure error) {
        AuditEvent event = new AuditEvent(
                7,
                Instant.ofEpochMilli(1_234),
                action,
                outcome,
                Source.API,
                actor,
                TOKEN,
                null,
                null,
                null,
                "{\"v\":1}",
                "{\"v\":2}",
                error,
                "hash");
        return Json.MAPPER.readTree(Json.write(Ocsf.of(event)));
    }
}
