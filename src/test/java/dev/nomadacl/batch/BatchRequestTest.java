package dev.nomadacl.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.change.Limits;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a request plans, and how a wrong one is refused. */
class BatchRequestTest {
    private final Rig rig = Rig.shared();
    private final Api api = rig.api();

    @ParameterizedTest
    @CsvSource({
        "n{n}, n1, n12",
        "n{n:3}, n001, n012",
        "{nn}-{n}, 01-1, 12-12",
        "same, same, same",
        "{name} $1, {name} $1, {name} $1"
    })
    void numbersNames(String pattern, String first, String last) {
        JsonNode plan = dryRun(row("name", pattern, "count", 12)).expect(200).json();
        assertThat(plan.path("total").asInt()).isEqualTo(12);
        assertThat(List.of(
                        plan.at("/tokens/0/name").asString(),
                        plan.at("/tokens/11/name").asString()))
                .containsExactly(first, last);
    }

    @ParameterizedTest
    @CsvSource({"90m, 5400", "8 hours, 28800", "PT90M, 5400", "1d, 86400", "1m, 60", "Never,"})
    void readsLifetimes(String ttl, @Nullable Long seconds) {
        assertThat(dryRun(row("ttl", ttl)).expect(200).json().at("/tokens/0/ttlSeconds"))
                .hasToString(String.valueOf(seconds));
    }

    @Test
    void tellsAllFaultsOfAFileAtOnceAndMakesNothing() {
        String name = Rig.unique("faulty");
        String file = """
                name,type,policies,roles,ttl,count
                NAME,client,deplyo,,1h,
                NAME,client,deploy,,600,
                NAME,client,deploy,,2d,
                NAME,management,deploy,,1h,
                NAME,,,,1h,
                NAME,client,deploy,,,
                NAME,client,deploy,,0s,
                NAME,admin,deploy,,1h,
                NAME,client,,nobody,1h,
                NAME,client,deploy,,1h,-1
                LONG,client,deploy,,1h,
                NAME,client,deploy,,1h,
                """.replace("NAME", name).replace("LONG", "é".repeat(129));
        JsonNode errors = api.with("Content-Type", "text/csv")
                .post("/batches", file)
                .expect(422)
                .json()
                .path("errors");
        assertThat(errors.valueStream()
                        .map(error ->
                                error.path("row") + " " + error.path("field").asString()))
                .containsExactly(
                        "2 policies",
                        "3 ttl",
                        "4 ttl",
                        "5 policies",
                        "6 policies",
                        "7 ttl",
                        "8 ttl",
                        "9 type",
                        "10 roles",
                        "11 count",
                        "12 name");
        assertThat(errors.toString()).contains("Did you mean “deploy”", "maximum of 24 hours", "this one is 258");
        assertThat(rig.inNomad(name)).isEmpty();
    }

    @Test
    void aMisspeltColumnIsOneFault() {
        JsonNode errors = dryRun("name,policies,tlt\na,deploy,1h\nb,deploy,1h")
                .expect(422)
                .json()
                .path("errors");
        assertThat(errors).singleElement().asString().contains("tlt", "ttl");
    }

    @Test
    void warnsOfNamesThatExistAndOfTheCallersOwnExpiry() {
        String name = Rig.unique("taken");
        rig.client(name, "readonly");
        JsonNode brief = rig.admin().createToken(Map.of("Name", "brief", "Type", "management", "ExpirationTTL", "5m"));
        JsonNode plan = api.as(brief.path("SecretID").asString())
                .post("/batches?dryRun=true", row("name", name))
                .expect(200)
                .json();
        assertThat(plan.path("warnings").toString()).contains("1 name already exists", "Your own token expires");
        assertThat(rig.inNomad(name)).hasSize(1);
    }

    @Test
    void aPolicyMadeAMomentAgoCanBeUsed() {
        String policy = Rig.unique("fresh");
        rig.admin().createPolicy(policy, "node { policy = \"read\" }");
        dryRun(row("policies", policy)).expect(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "{",
                "[1]",
                "{\"create\": []}",
                "{\"create\": 1}",
                "{\"create\": [null, [], 3]}",
                "{\"revoke\": []}",
                "{\"revoke\": [1]}",
                "{\"revoke\": {}}",
                "{\"revoke\": [\"../../agent/self\"]}",
                "{\"revoke\": [\"x\"], \"create\": []}",
                "{\"create\": [], \"create\": []}",
                "{\"rotate\": [\"x\"], \"overlap\": 5}",
                "{\"edit\": [\"x\"], \"type\": \"management\"}",
                "{\"create\": [{\"name\": \"\\ud800\", \"policies\": \"deploy\", \"ttl\": \"1h\"}]}",
                "{\"create\": [{\"name\": \"a\", \"policies\": \"deploy\", \"ttl\": \"1h\"}], \"dryRun\": true}"
            })
    void aBodyOfAnyShapeGetsAMessage(String body) {
        assertThat(api.post("/batches", body)
                        .expect(422)
                        .json()
                        .at("/errors/0/message")
                        .asString())
                .isNotBlank();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dryrun=true", "dry_run=true", "dryRun=yes"})
    void aMisspeltDryRunMakesNothing(String query) {
        String name = Rig.unique("dry");
        api.post("/batches?" + query, row("name", name)).expect(422);
        assertThat(rig.inNomad(name)).isEmpty();
    }

    @Test
    void refusesPastItsLimits() {
        assertThat(dryRun(row("count", 50_000)).expect(200).json().path("total").asInt())
                .isEqualTo(50_000);
        assertThat(dryRun(row("count", 50_001)).expect(413).text()).contains("50,000 tokens");
        dryRun(row("count", 999_999_999_999L)).expect(413);
        assertThat(dryRun(new byte[Limits.REQUEST_BYTES + 1]).expect(413).text())
                .contains("10 MB");
        dryRun(new byte[3 * Limits.REQUEST_BYTES]).expect(413);
    }

    @Test
    void aNameBesideAnActionIsItsOptionAndAloneIsARow() {
        List<String> token =
                List.of(rig.client("original", "readonly").path("AccessorID").asString());
        for (Object body : List.of(
                Map.of("edit", token, "name", "{name}-2"),
                Map.of("clone", token, "name", "{name}-2"),
                Map.of("name", "original-2", "policies", "readonly", "ttl", "1h"))) {
            assertThat(dryRun(body).expect(200).json().at("/tokens/0/name").asString())
                    .isEqualTo("original-2");
        }
    }

    @Test
    void theTemplateIsARightFile() {
        assertThat(dryRun(api.get("/batches/template").text())
                        .expect(200)
                        .json()
                        .path("total")
                        .asInt())
                .isEqualTo(4);
    }

    private Api.Reply dryRun(Object body) {
        return api.post("/batches?dryRun=true", body);
    }

    /** A right row, but for the given fields and values. */
    private static Map<String, Object> row(Object... changes) {
        Map<Object, Object> row = new HashMap<>(Map.of("name", "planned", "policies", "readonly", "ttl", "1h"));
        for (int i = 0; i < changes.length; i += 2) {
            row.put(changes[i], changes[i + 1]);
        }
        return Map.of("create", List.of(row));
    }
}
