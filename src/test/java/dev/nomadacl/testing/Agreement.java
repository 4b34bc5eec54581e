package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/**
 * Checks that Nomad, the batches' reports, their secrets, the console's list and the audit log agree token for token,
 * for all tokens whose names start with a prefix.
 */
public final class Agreement {

    private final Api api;
    private final NomadAdmin nomad;
    private final String prefix;
    private final List<String> outsiders = new ArrayList<>();

    public Agreement(Api api, NomadAdmin nomad, String prefix) {
        this.api = api;
        this.nomad = nomad;
        this.prefix = prefix;
    }

    public static Agreement on(Rig rig, String prefix) {
        return new Agreement(rig.api(), rig.admin(), prefix);
    }

    /** Tokens with the prefix that were made past the console. */
    public Agreement besides(Collection<String> accessors) {
        outsiders.addAll(accessors);
        return this;
    }

    /** Waits for the batches to end and downloads their secrets. Gives the accessors of their tokens that are alive. */
    public List<String> holdsFor(String... batchIds) {
        Map<String, String> makers = new HashMap<>();
        outsiders.forEach(accessor -> makers.put(accessor, "outside"));
        List<String> alive = new ArrayList<>();
        for (String id : batchIds) {
            List<String> made = reported(id);
            made.forEach(accessor -> assertThat(makers.put(accessor, id))
                    .as("another claim on " + accessor)
                    .isNull());
            alive.addAll(withWorkingSecrets(id, made));
        }
        Set<String> inNomad = inNomad();
        assertSame("Nomad's tokens", minus(inNomad, outsiders), alive);
        Runnable onRecord = () -> {
            assertSame("the list", values(api.tokens(prefix).path("items"), "accessorId"), inNomad);
            assertLogged(makers, minus(makers.keySet(), inNomad));
        };
        // What a batch did is on record when it ends. What others did takes a moment.
        if (outsiders.isEmpty()) {
            onRecord.run();
        } else {
            eventually(onRecord::run);
        }
        return alive;
    }

    /** Waits for the batch, which has to end with that many items, all succeeded. Gives its id. */
    public static String succeeds(Api api, String id, int total) {
        JsonNode batch = api.awaitEnd(id);
        assertThat(batch.path("state").asString()).as("%s", batch).isEqualTo("done");
        assertThat(List.of(batch.path("total").asInt(), batch.path("succeeded").asInt()))
                .as("%s", batch)
                .containsOnly(total);
        return id;
    }

    public static List<JsonNode> items(Api api, String id) {
        return api.get("/batches/" + id + "/items")
                .expect(200)
                .json()
                .path("items")
                .valueStream()
                .toList();
    }

    /** Every event with this action and outcome whose target's name starts with the prefix. */
    public List<JsonNode> events(String action, String outcome) {
        return api.audit("action:" + action + " " + prefix).stream()
                .filter(event -> event.path("action").asString().equals(action))
                .filter(event -> event.path("outcome").asString().equals(outcome))
                .filter(event -> event.at("/target/name").asString("").startsWith(prefix))
                .toList();
    }

    /** The field, or path such as {@code target/id}, of each row that has it. */
    public static List<String> values(Iterable<JsonNode> rows, String field) {
        return StreamSupport.stream(rows.spliterator(), false)
                .map(row -> row.at("/" + field))
                .filter(value -> !value.isNull() && !value.isMissingNode())
                .map(JsonNode::asString)
                .toList();
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(150))
                .untilAsserted(assertion);
    }

    private List<String> reported(String id) {
        JsonNode batch = api.awaitEnd(id);
        List<JsonNode> items = items(api, id);
        for (String state : List.of("succeeded", "failed", "unknown", "pending", "surplus")) {
            assertThat(Collections.frequency(values(items, "state"), state))
                    .as("%s items of %s", state, batch)
                    .isEqualTo(batch.path(state).asInt());
        }
        return values(items, "accessorId");
    }

    private List<String> withWorkingSecrets(String id, List<String> made) {
        List<JsonNode> rows = api.secrets(id);
        assertSame("rows of secrets", values(rows, "accessorId"), made);
        List<JsonNode> usable =
                rows.stream().filter(row -> row.hasNonNull("secretId")).toList();
        usable.parallelStream().forEach(row -> {
            JsonNode token = nomad.self(row.path("secretId").asString());
            assertThat(token.path("AccessorID")).isEqualTo(row.path("accessorId"));
            assertThat(token.path("Name")).isEqualTo(row.path("name"));
        });
        return values(usable, "accessorId");
    }

    private void assertLogged(Map<String, String> makers, Set<String> gone) {
        List<JsonNode> creations = events("token.create", "success");
        assertSame("token.create events", values(creations, "target/id"), makers.keySet());
        for (JsonNode event : creations) {
            String maker = event.path("source").asString().equals("outside")
                    ? "outside"
                    : event.path("batchId").asString();
            assertThat(maker)
                    .as("%s", event)
                    .isEqualTo(makers.get(event.at("/target/id").asString()));
        }
        assertSame("token.revoke events", values(events("token.revoke", "success"), "target/id"), gone);
    }

    private Set<String> inNomad() {
        return Set.copyOf(values(
                nomad.tokens().stream()
                        .filter(token -> token.path("Name").asString().startsWith(prefix))
                        .toList(),
                "AccessorID"));
    }

    /** Names only the difference, since there may be thousands. */
    private static void assertSame(String what, Collection<String> actual, Collection<String> expected) {
        assertThat(minus(actual, expected)).as("extra in " + what).isEmpty();
        assertThat(minus(expected, actual)).as("missing from " + what).isEmpty();
        assertThat(actual.size()).as("number of " + what + ", with repeats").isEqualTo(expected.size());
    }

    private static Set<String> minus(Collection<String> all, Collection<String> some) {
        Set<String> rest = new HashSet<>(all);
        some.forEach(rest::remove);
        return rest;
    }
}
