package dev.nomadacl.change.ledger;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.clients;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

@Tag("database")
class OutsideChangesTest {

    private static final String QUICK_EXPIRY = """
            acl { token_min_expiration_ttl = "1s" }
            server { acl_token_gc_threshold = "1s" }
            """;

    @AutoClose
    private static final Rig rig = new Rig(LocalNomad.start(NomadBinaries.standard(), QUICK_EXPIRY)).start();

    private final Api api = rig.api();
    private final String name = unique("outer");
    private final Agreement agreement = Agreement.on(rig, name);

    @AfterEach
    void heal() {
        rig.proxy().passAll();
    }

    @Test
    void coversOlderTokensWithOneBaseline() {
        assertThat(rig.api().audit("action:inventory.baseline"))
                .singleElement()
                .satisfies(event -> assertThat(event.at("/after/token").asInt()).isEqualTo(3));
        assertThat(Agreement.on(rig, "operator").events("token.create", "success"))
                .isEmpty();
    }

    @Test
    void findsWhatChangedWhileStoppedAndRecordsTheGap() {
        String id = api.start(creating(name, 2));
        List<String> ours = agreement.holdsFor(id);
        rig.stop();
        Instant stopped = Instant.now();
        rig.admin().deleteToken(ours.get(0));
        String theirs = outside(name);
        rig.admin().createPolicy("deploy", "# " + name + "\nnode { policy = \"read\" }");

        var slowStart = Disturb.first(request -> true, Fault.answer(500, "No cluster leader"));
        rig.proxy().faults(slowStart);
        rig.start();

        assertThat(values(agreement.events("token.revoke", "success"), "source"))
                .containsExactly("outside");
        assertThat(agreement.besides(List.of(theirs)).holdsFor(id)).containsExactly(ours.get(1));
        JsonNode edit = last("policy.update");
        assertThat(edit.at("/before/rules").asString()).contains("namespace");
        assertThat(edit.at("/after/rules").asString()).contains(name);
        JsonNode gap = last("inventory.gap").path("after");
        assertThat(Instant.parse(gap.path("from").asString())).isBefore(stopped);
        assertThat(Instant.parse(gap.path("to").asString())).isAfter(stopped);
    }

    @Test
    void recordsAGapThatIsStillOpenAtShutdown() {
        try (Rig own = Rig.standard().start()) {
            own.proxy().down();
            eventually(() -> assertThat(own.console().bean(InventorySync.class).trouble())
                    .isNotNull());
            own.stop();
            own.proxy().up();
            assertThat(own.start().api().audit("action:inventory.gap"))
                    .map(gap -> gap.at("/after/cause").asString())
                    .hasSize(2)
                    .containsOnlyOnce("The console was not running.");
        }
    }

    @Test
    void recordsAFlappingStreamAsOneGap() {
        int gaps = api.audit("action:inventory.gap").size();
        List<String> theirs = new ArrayList<>();

        for (int breaks = 0; breaks < 3; breaks++) {
            rig.proxy().down();
            theirs.add(outside(name));
            rig.proxy().up();
            eventually(() -> assertThat(api.tokens(name).path("total").asInt()).isEqualTo(theirs.size()));
            eventually(() -> assertThat(rig.console().bean(InventorySync.class).trouble())
                    .isNull());
        }

        agreement.besides(theirs).holdsFor();
        // A minute's summary may fall within the test.
        assertThat(api.audit("action:inventory.gap").size() - gaps).isBetween(1, 2);
    }

    @Test
    void tellsExpiryFromRevocationAndDoesNotRotateAnExpiredToken() {
        List<String> brief = values(api.create(clients(name + "-brief", 1, "ttl", "1s")), "accessorId");
        List<String> lasting = values(api.create(clients(name + "-lasting", 1)), "accessorId");
        eventually(
                () -> assertThat(api.tokens(name + " is:expired").path("total").asInt())
                        .isOne());
        assertThat(api.post("/batches", rotating(brief, "0s")).expect(422).text())
                .contains("It has expired");

        rig.admin().deleteToken(lasting.get(0));

        eventually(() -> {
            rig.admin().call("PUT", "/v1/system/gc", null);
            assertThat(values(agreement.events("token.expire", "success"), "target/id"))
                    .isEqualTo(brief);
        });
        assertThat(values(agreement.events("token.revoke", "success"), "target/id"))
                .isEqualTo(lasting);
    }

    @Test
    void givesEachTokenOneCreationWithTheRightSourceWhenOutsidersRaceABatch() {
        CompletableFuture<Void> halfway = new CompletableFuture<>();
        AtomicInteger sent = new AtomicInteger();
        rig.proxy().faults(request -> {
            if (request.createsToken() && sent.incrementAndGet() == 700) {
                halfway.complete(null);
            }
            return request.createsToken() ? Fault.delay(Duration.ofMillis(40)) : Fault.pass();
        });
        String id = api.start(creating(name + "-ours-{n}", 2_000));
        CompletableFuture<List<String>> early = CompletableFuture.supplyAsync(() -> churn(600));
        eventually(() -> assertThat(halfway).isDone());
        rig.stop();
        List<String> survivors = new ArrayList<>(churn(200));
        survivors.addAll(early.join());
        CompletableFuture<List<String>> duringStart = CompletableFuture.supplyAsync(() -> churn(600));
        rig.start();
        api.post("/batches/" + id + "/resume", null).expect(202);
        survivors.addAll(churn(600));
        survivors.addAll(duringStart.join());

        assertThat(Agreement.on(rig, name + "-ours").holdsFor(Agreement.succeeds(api, id, 2_000)))
                .hasSize(2_000);
        Agreement theirs = Agreement.on(rig, name + "-theirs");
        eventually(() -> assertThat(new HashSet<>(values(theirs.events("token.create", "success"), "target/id"))
                        .containsAll(survivors))
                .isTrue());
        assertThat(survivors).hasSize(1_000);
        theirs.besides(Set.copyOf(values(theirs.events("token.create", "success"), "target/id")))
                .holdsFor();
    }

    /** Makes tokens and deletes every other one. Gives the rest. */
    private List<String> churn(int creations) {
        return Flux.range(0, creations)
                .flatMap(
                        n -> Mono.fromSupplier(() -> {
                                    String accessor = outside(name + "-theirs-" + n);
                                    if (n % 2 == 0) {
                                        return accessor;
                                    }
                                    rig.admin().deleteToken(accessor);
                                    return null;
                                })
                                .subscribeOn(Schedulers.boundedElastic()),
                        6)
                .collectList()
                .block();
    }

    private static String outside(String name) {
        return rig.client(name, "readonly").path("AccessorID").asString();
    }

    private JsonNode last(String action) {
        List<JsonNode> events = api.audit("action:" + action);
        return events.get(events.size() - 1);
    }
}
