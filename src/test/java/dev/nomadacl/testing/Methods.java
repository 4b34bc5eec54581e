package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.ColumnMapRowMapper;
import tools.jackson.databind.JsonNode;

/** Auth methods and binding rules, made in Nomad directly. */
public final class Methods {

    private Methods() {}

    /** Gives its name, once the console has heard of it. Nomad before 1.7 ignores the format for token names. */
    public static String create(Rig rig, String type, Map<String, ?> config, Map<String, ?> more) {
        String name = createUnseen(rig, type, config, more);
        rig.api().get("/sso/methods/" + name).expect(200);
        return name;
    }

    /** Needs no console. */
    public static String createUnseen(Rig rig, String type, Map<String, ?> config, Map<String, ?> more) {
        Map<String, Object> method = new HashMap<>(Map.of(
                "Name",
                Rig.unique("corp"),
                "Type",
                type,
                "TokenLocality",
                "local",
                "MaxTokenTTL",
                "1h",
                "TokenNameFormat",
                "${auth_method_type}-${value.email}",
                "Config",
                config));
        method.putAll(more);
        return post(rig, "/v1/acl/auth-method", method).path("Name").asString();
    }

    /** One whose keys nobody asks for. */
    public static String jwt(Rig rig) {
        Map<String, ?> config = Map.of(
                "JWTValidationPubKeys", List.of("unread"),
                "ClaimMappings", Map.of("email", "email"),
                "ListClaimMappings", Map.of("groups", "groups"));
        return create(rig, "JWT", config, Map.of());
    }

    /** Gives the rule's id. */
    public static String bind(Rig rig, String method, String selector, String type, String name) {
        Map<String, ?> rule = Map.of("AuthMethod", method, "Selector", selector, "BindType", type, "BindName", name);
        return post(rig, "/v1/acl/binding-rule", rule).path("ID").asString();
    }

    public static JsonNode stored(Rig rig, String method) {
        return rig.admin().call("GET", "/v1/acl/auth-method/" + method, null).body();
    }

    public static JsonNode storedRule(Rig rig, String id) {
        return rig.admin().call("GET", "/v1/acl/binding-rule/" + id, null).body();
    }

    /** Every row of the tables that events, intents and the ledger are in, as text. */
    public static String everythingStored(Rig rig) {
        return Stream.of("audit_event", "acl_intent", "known_object")
                .flatMap(table -> rig
                        .console()
                        .bean(Store.class)
                        .read(sql -> sql.list("select * from " + table, new ColumnMapRowMapper()))
                        .block()
                        .stream())
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
    }

    private static JsonNode post(Rig rig, String path, Map<String, ?> body) {
        NomadAdmin.Reply reply = rig.admin().call("POST", path, body);
        assertThat(reply.status()).as("%s", reply.body()).isEqualTo(200);
        return reply.body();
    }
}
