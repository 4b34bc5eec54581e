package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("database")
class BatchesTest {

    private final Rig rig = Rig.shared();

    private final Api api = rig.api();
    private final String name = unique("once");
    private final Agreement agreement = Agreement.on(rig, name);

    @Test
    void makesAndRollsBackTenManagementTwinsFiftyTimes() {
        List<String> batches = new ArrayList<>();
        for (int round = 1; round <= 50; round++) {
            String id = api.start(creating(name, 10, "type", "management", "policies", List.of(), "ttl", "never"));
            List<JsonNode> secrets = api.secrets(Agreement.succeeds(api, id, 10));
            assertThat(rig.inNomad(name)).containsExactlyInAnyOrderElementsOf(values(secrets, "accessorId"));
            assertThat(values(secrets, "secretId"))
                    .hasSize(10)
                    .allMatch(secret ->
                            rig.admin().self(secret).path("Type").asString().equals("management"));

            Agreement.succeeds(
                    api,
                    api.post("/batches/" + id + "/rollback", null)
                            .expect(202)
                            .json()
                            .path("id")
                            .asString(),
                    10);
            assertThat(rig.inNomad(name)).isEmpty();
            batches.add(id);
        }
        assertThat(agreement.holdsFor(batches.toArray(String[]::new))).isEmpty();
    }

    @Test
    void startsOneBatchForOneKeyEvenWhenAskedAtOnce() {
        Api keyed = api.with("Idempotency-Key", name);

        List<String> ids = atOnce(8, () -> keyed.start(creating(name, 20)));

        assertThat(ids).containsOnly(ids.get(0));
        assertThat(agreement.holdsFor(ids.get(0))).hasSize(20);
        assertThat(keyed.start(creating(name, 20))).isEqualTo(ids.get(0));
        keyed.post("/batches", creating(name, 21)).expect(409);
    }

    @Test
    void startsABatchForEachEqualBodyWithoutAKey() {
        assertThat(agreement.holdsFor(api.start(creating(name, 2)), api.start(creating(name, 2))))
                .hasSize(4);
    }

    @Test
    void recordsEachRevocationOnceWhenSeveralBatchesRaceForTheSameTokens() {
        String made = api.start(creating(name, 100));
        List<String> tokens = agreement.holdsFor(made);

        atOnce(4, () -> api.start(revoking(tokens))).forEach(id -> Agreement.succeeds(api, id, 100));

        assertThat(agreement.holdsFor(made)).isEmpty();
        assertThat(values(agreement.events("token.revoke", "success"), "source"))
                .containsOnly("api");
    }

    @Test
    void letsOneOfSeveralEditsOfTheSameVersionThrough() {
        String path =
                "/tokens/" + agreement.holdsFor(api.start(creating(name, 1))).get(0);
        Api conditional = api.with("If-Match", api.get(path).header("ETag"));

        List<Integer> statuses = atOnce(
                4,
                () -> conditional
                        .call("PATCH", path, Map.of("name", unique(name)))
                        .status());

        assertThat(statuses).containsExactlyInAnyOrder(200, 409, 409, 409);
        assertThat(agreement.events("token.update", "success")).hasSize(1);
    }

    @Test
    void countsANewOwnerAsAChangeForIfMatch() {
        String path =
                "/tokens/" + agreement.holdsFor(api.start(creating(name, 1))).get(0);
        Api conditional = api.with("If-Match", api.get(path).header("ETag"));

        assertThat(conditional
                        .call("PATCH", path, Map.of("owner", "search"))
                        .expect(200)
                        .json()
                        .path("owner")
                        .asString())
                .isEqualTo("search");

        conditional.call("PATCH", path, Map.of("name", "other")).expect(409);
    }

    @Test
    void findsWhatAPersonOwnsMadeOrDownloaded() {
        String person = unique("person");
        Api theirs = api.as(rig.manager(person).path("SecretID").asString());
        api.run(creating(name + "-owned", 1, "owner", person));
        theirs.run(creating(name + "-made", 1));
        theirs.secrets(api.run(creating(name + "-seen", 1)).path("id").asString());

        Map.of("owner:", "-owned", "creator:", "-made", "downloaded-by:", "-seen")
                .forEach((qualifier, suffix) -> assertThat(
                                values(api.tokens(qualifier + person).path("items"), "name"))
                        .containsExactly(name + suffix));
    }

    private static <T> List<T> atOnce(int times, Supplier<T> call) {
        return Stream.generate(() -> CompletableFuture.supplyAsync(call, task -> new Thread(task).start()))
                .limit(times)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }
}
