package dev.nomadacl.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TokenSearchTest {
    private static final Rig RIG = Rig.shared();
    private static final Api API = RIG.api();
    private static final String TAG = Rig.unique("search");
    private static final String ROLE = Rig.unique("role");
    private static String batch = "";

    @BeforeAll
    static void createTokens() {
        RIG.admin().createRole(ROLE, "deploy");
        batch = API.run(Map.of(
                        "create",
                        List.of(
                                Map.of(
                                        "name",
                                        TAG + " Alpha-Été",
                                        "policies",
                                        "readonly",
                                        "ttl",
                                        "1h",
                                        "owner",
                                        "Platform"),
                                Map.of(
                                        "name",
                                        TAG + " beta svc:web",
                                        "policies",
                                        "deploy",
                                        "ttl",
                                        "20h",
                                        "global",
                                        true),
                                Map.of("name", TAG + " gamma", "roles", ROLE, "ttl", "never", "note", "for the mailer"),
                                Map.of("name", TAG + " delta", "type", "management", "ttl", "never"))))
                .path("id")
                .asString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ÉTÉ | Alpha-Été",
                "pha-é | Alpha-Été",
                "svc:web | beta",
                "-alpha -beta | delta gamma",
                "type:Management | delta",
                "policy:deploy | beta",
                "holds:deploy | beta gamma",
                "expires:<2h | Alpha-Été",
                "expires:>2h | beta",
                "expires:never -type:management | gamma",
                "created:<1h scope:global | beta",
                "created:>1h | ''",
                "owner:platform | Alpha-Été",
                "note:mailer | gamma",
                "creator:operator is:expired | ''"
            })
    void finds(String q, String expected) {
        assertThat(words(API.get("/tokens?sort=name&q=" + Api.encode(TAG + " " + q))
                        .expect(200)
                        .json()))
                .isEqualTo(expected);
    }

    @Test
    void findsByRoleBatchAndTheStartOfAnAccessor() {
        JsonNode gamma = API.tokens("role:" + ROLE);
        assertThat(words(gamma)).isEqualTo("gamma");
        assertThat(gamma.at("/items/0/roles/0").asString()).isEqualTo(ROLE);
        String accessor = gamma.at("/items/0/accessorId").asString();
        assertThat(words(API.tokens(accessor.substring(0, 13).toUpperCase(Locale.ROOT))))
                .isEqualTo("gamma");
        assertThat(API.tokens(accessor.substring(3)).path("total").asInt()).isZero();
        assertThat(API.tokens("batch:" + batch).path("total").asInt()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "q=type:admin",
                "q=expires:soon",
                "q=batch:",
                "limit=0",
                "limit=ten",
                "sort=size",
                "cursor=x",
                "cursor=e30"
            })
    void refusesWithTheCause(String parameter) {
        assertThat(API.get("/tokens?" + parameter)
                        .expect(422)
                        .json()
                        .at("/errors/0/field")
                        .asString())
                .isEqualTo(parameter.split("=", -1)[0]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-created", "name", "-expires", "type"})
    void aCursorVisitsEachTokenOnceWhileOthersGo(String sort) {
        String name = Rig.unique("paged");
        List<String> made = API.create(Map.of("name", name, "count", 23, "policies", "readonly", "ttl", "1h")).stream()
                .map(row -> row.path("accessorId").asString())
                .toList();
        List<String> seen = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = API.get("/tokens?limit=5&q=" + name + "&sort=" + sort + "&cursor=" + cursor)
                    .expect(200)
                    .json();
            page.path("items")
                    .forEach(token -> seen.add(token.path("accessorId").asString()));
            API.call("DELETE", "/tokens/" + seen.get(seen.size() - 1), null).expect(204);
            cursor = page.path("next").stringValue(null);
        }
        assertThat(seen).containsExactlyInAnyOrderElementsOf(made);
    }

    @Test
    void anExportHasTheFilteredListAndNoFormula() {
        String tag = Rig.unique("export");
        List<String> names = List.of("=1+1 " + tag, "say \"hi\", twice;=2 " + tag, "two\nlines " + tag);
        names.forEach(name -> RIG.client(name, "readonly"));
        await().until(() -> API.tokens(tag).path("total").asInt() == names.size());

        String csv = API.get("/tokens/export?format=csv&sort=created&q=" + tag)
                .expect(200)
                .text();
        assertThat(CsvReader.builder().ofNamedCsvRecord(csv).stream().map(row -> row.getField("name")))
                .containsExactly("'" + names.get(0), names.get(1), names.get(2));
        assertThat(API.get("/tokens/export?format=jsonl&sort=created&q=" + tag).lines().stream()
                        .map(row -> row.path("name").asString()))
                .isEqualTo(names);
        assertThat(API.audit("action:token.export").toString())
                .contains("jsonl")
                .doesNotContain(tag);
    }

    @Test
    void findsTheTokenBehindASecret() {
        JsonNode token = RIG.client(Rig.unique("leaked"), "readonly");
        JsonNode found = API.post(
                        "/tokens/lookup",
                        Map.of(
                                "secret",
                                "export NOMAD_TOKEN=" + token.path("SecretID").asString()))
                .expect(200)
                .json();
        assertThat(found.path("accessorId")).isEqualTo(token.path("AccessorID"));
        API.post("/tokens/lookup", Map.of("secret", UUID.randomUUID().toString()))
                .expect(404);
        API.post("/tokens/lookup", Map.of("secret", RIG.operatorAccessor())).expect(422);
    }

    private static String words(JsonNode page) {
        return page.path("items")
                .valueStream()
                .map(token -> token.path("name").asString().split(" ", -1)[1])
                .collect(Collectors.joining(" "));
    }
}
