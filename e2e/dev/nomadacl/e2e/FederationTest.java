package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.succeeds;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.clients;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.Console;
import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Three real regions. The console talks to west, which is not the authoritative one. Tests that stop one come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FederationTest {
    private static final String SCRAPER = "the-token-that-prometheus-sends";
    private static final int LAST = Order.DEFAULT + 1;

    private static LocalNomad authority;
    private static LocalNomad south;
    private static Rig rig;

    private final Api api = rig.api();
    private final String name = unique("fed");

    @BeforeAll
    static void start() {
        authority = LocalNomad.start(NomadBinaries.standard());
        south = authority.federate(NomadBinaries.standard(), "south");
        rig = new Rig(authority.federate(NomadBinaries.standard(), "west")).with("console.metrics.token", SCRAPER);
        for (String region : List.of("west", "south")) {
            eventually(
                    () -> assertThat(values(in(region).tokens(), "AccessorID")).contains(rig.operatorAccessor()));
        }
        rig.start();
        awaitStale();
    }

    @AfterAll
    static void close() {
        rig.close();
        south.close();
        authority.close();
    }

    @AfterEach
    void passAll() {
        rig.proxy().passAll();
    }

    @Test
    void showsAGlobalTokenOnceAndLocalOnesWithTheirRegion() {
        List<String> made = Stream.of("global", "west", "south")
                .map(region -> outside(region, name + "-in-" + region))
                .collect(Collectors.toCollection(ArrayList::new));
        made.add(rig.manager(name + "-everywhere").path("AccessorID").asString());
        eventually(() -> assertThat(held("south")).hasSize(2));

        eventually(() -> assertThat(values(created(), "target/id")).containsExactlyInAnyOrderElementsOf(made));
        assertThat(api.tokens(name).path("items"))
                .map(token -> token.path("region").asString("none"))
                .containsExactly("none", "south", "west", "global");
        assertThat(values(api.tokens(name + " region:south").path("items"), "name"))
                .containsExactly(name + "-in-south");
        assertThat(values(created(), "target/region")).containsExactlyInAnyOrder("global", "west", "south");
    }

    @Test
    void makesEditsRotatesAndRevokesEachTokenInItsOwnRegion() {
        String batch = succeeds(
                api,
                api.start(Map.of(
                        "create",
                        List.of(
                                clients(name + "-usual", 1),
                                clients(name + "-south", 1, "region", "South"),
                                clients(name + "-everywhere", 1, "global", true)))),
                3);
        List<String> first = values(api.secrets(batch), "accessorId");
        eventually(() -> assertThat(held("south")).containsExactlyInAnyOrder(first.get(1), first.get(2)));
        eventually(() -> assertThat(held("west")).containsExactlyInAnyOrder(first.get(0), first.get(2)));

        succeeds(api, api.start(Map.of("edit", first, "addPolicies", List.of("deploy"))), 3);
        assertThat(in("south").token(first.get(1)).path("Policies")).hasSize(2);
        List<String> second = values(api.secrets(succeeds(api, api.start(rotating(first, "0s")), 3)), "accessorId");
        eventually(() -> assertThat(held("south")).containsExactlyInAnyOrder(second.get(1), second.get(2)));
        succeeds(api, api.start(revoking(second)), 3);

        Stream.of("global", "west", "south")
                .forEach(region -> eventually(() -> assertThat(held(region)).isEmpty()));
        assertThat(created()).hasSize(6);
        assertThat(api.audit("source:outside " + name)).isEmpty();
    }

    @Test
    void settlesLostRepliesInTheRegionThatTheyWereSentTo() {
        rig.proxy().faults(Disturb.all(Request::createsToken, Fault.dropReply()));

        String batch = api.start(Map.of(
                "create",
                List.of(clients(name, 2), clients(name, 2, "region", "south"), clients(name, 2, "global", true))));

        succeeds(api, batch, 6);
        assertThat(values(Agreement.items(api, batch), "adopted")).containsOnly("true");
        assertThat(api.secrets(batch)).hasSize(6).allMatch(row -> row.hasNonNull("secretId"));
        eventually(() -> assertThat(held("south")).hasSize(4));
        assertThat(held("global")).hasSize(2);
        assertThat(values(created(), "batchId")).hasSize(6).containsOnly(batch);
    }

    @Test
    void writesAPolicyThroughARegionThatOnlyHasCopies() {
        String path = "/policies/" + name;
        api.post("/policies", Map.of("name", name, "rules", "node { policy = \"read\" }"))
                .expect(201);
        api.call("PATCH", path, Map.of("rules", "node { policy = \"write\" }")).expect(200);
        api.call("DELETE", path, null).expect(204);

        for (String action : List.of("policy.create", "policy.update", "policy.delete")) {
            assertThat(values(Agreement.on(rig, name).events(action, "success"), "source"))
                    .containsExactly("api");
        }
    }

    @Test
    void findsASecretOfAnotherRegionAndNeverTakesItForAGoneAccessor() {
        String secret =
                in("south").token(outside("south", name)).path("SecretID").asString();

        assertThat(api.post("/tokens/lookup", Map.of("secret", secret))
                        .expect(200)
                        .json()
                        .path("region")
                        .asString())
                .isEqualTo("south");
        assertThat(api.post("/batches", revoking(List.of(secret))).expect(422).text())
                .contains("This is a secret");
    }

    @Test
    void keepsTheRegionsApartWhenTheAddressTurnsToAnotherAgent() {
        String here = outside("west", name);
        rig.proxy().upstream(south.address());
        rig.proxy().cutConnections();
        try {
            eventually(() -> api.call("DELETE", "/tokens/" + here, null).expect(204));
            assertThat(held("west")).isEmpty();
        } finally {
            rig.proxy().upstream(rig.nomad().address());
            rig.proxy().cutConnections();
            awaitStale();
        }
    }

    @Test
    void refusesWhatCannotBeMeant() {
        assertThat(api.post("/batches", creating(name, 1, "region", "north"))
                        .expect(422)
                        .text())
                .contains("This cluster has: global, south, west.");
        api.post("/batches", creating(name, 1, "region", "south", "global", true))
                .expect(422);
        Api local = api.as(rig.admin()
                .createToken(Map.of("Type", "management"))
                .path("SecretID")
                .asString());
        assertThat(local.post("/batches", creating(name, 1, "region", "south"))
                        .expect(422)
                        .text())
                .contains("global management token");
        succeeds(local, local.start(creating(name, 1)), 1);
    }

    @Test
    void needsAGlobalTokenOfItsOwn(@TempDir Path data) {
        Map<String, Object> settings = Map.of(
                "NOMAD_ADDR", rig.nomad().address().toString(),
                "NOMAD_TOKEN",
                        rig.admin()
                                .createToken(Map.of("Type", "management"))
                                .path("SecretID")
                                .asString(),
                "console.data-dir", data.toString(),
                "server.port", "0");

        try (Console second = Console.launch(settings)) {
            assertThatThrownBy(second::awaitReady).hasMessageContaining("is valid in one only");
        }
    }

    @Test
    void theFormOffersTheRegionsAndTheListFiltersByThem() {
        outside("west", name + "-other");
        try (ConsolePage console = new ConsolePage(rig)) {
            console.open("/batches/new");
            console.page().locator("#name").fill(name);
            console.tick("deploy").first().check();
            console.page().locator("select[name=region]").selectOption("south");
            console.button("Preview").click();
            console.awaitText("local to south");
            assertThat(Browsers.accessibilityFaults(console.page())).isEmpty();
            console.button("Create 1 token").click();
            console.awaitDone();

            console.open("/tokens?q=" + name);
            assertThat(console.rows()).hasCount(2);
            console.menu("Region").click();
            console.link("south").click();
            assertThat(console.rows()).hasCount(1);
            assertThat(held("south")).hasSize(1);
        }
    }

    @Test
    @Order(LAST)
    void aRevocationWaitsForARegionThatIsDownEvenThroughARestart() {
        String there = outside("south", name + "-there");
        String deletedMeanwhile = outside("south", name + "-" + UUID.randomUUID());
        String here = outside("west", name + "-here");
        eventually(() -> assertThat(created()).hasSize(3));
        south.kill();
        awaitStale("south");
        eventually(() -> assertThat(new WebUser(rig.console().address())
                        .get("/actuator/prometheus", "Authorization", "Bearer " + SCRAPER)
                        .text())
                .contains("console_region_up{region=\"south\"} 0.0", "console_region_up{region=\"west\"} 1.0"));

        String batch = api.start(revoking(List.of(there, here, UUID.randomUUID().toString())));
        eventually(
                () -> assertThat(api.batch(batch).path("pausedBy").asString("")).contains("south"));
        assertThat(counts(batch)).containsExactly(2, 1, 1);
        assertThat(api.batch(batch).at("/leftOut/0/reason").asString()).contains("south");
        assertThat(held("west")).isEmpty();
        api.post("/batches", creating(name, 1, "region", "south")).expect(503);
        succeeds(api, api.start(creating(unique("works"), 1, "global", true)), 1);

        rig.stop();
        rig.start();
        assertThat(values(api.tokens(name).path("items"), "accessorId"))
                .containsExactlyInAnyOrder(there, deletedMeanwhile);
        try (ConsolePage console = new ConsolePage(rig)) {
            console.open("/tokens?q=" + name);
            assertThat(console.page().getByLabel("Region south")).containsText("cannot be reached");
            assertThat(console.rows().first()).containsText("stale");
            assertThat(Browsers.accessibilityFaults(console.page())).isEmpty();
        }
        api.call("PATCH", "/tokens/" + deletedMeanwhile, Map.of("note", "Would write its masked name back"))
                .expect(422);
        api.call("DELETE", "/tokens/" + UUID.randomUUID(), null).expect(503);
        api.post("/batches/" + batch + "/resume", null).expect(202);
        south.restart();
        in("south").deleteToken(deletedMeanwhile);

        succeeds(api, batch, 2);
        assertThat(held("south")).isEmpty();
        eventually(() -> assertThat(values(api.audit("action:token.revoke outcome:success " + name), "source"))
                .containsExactlyInAnyOrder("api", "api", "outside"));
        eventually(() -> assertThat(values(api.audit("action:inventory.gap"), "after/cause"))
                .anyMatch(cause -> cause.startsWith("Region south")));
    }

    @Test
    @Order(LAST + 1)
    void aRegionThatDiesInABatchHoldsUpOnlyItsOwnTokens() {
        awaitStale();
        rig.proxy().faults(Disturb.at(100, Request::createsToken, south::kill));

        String batch = api.start(Map.of("create", List.of(clients(name, 300, "region", "south"), clients(name, 300))));
        eventually(
                () -> assertThat(api.batch(batch).path("pausedBy").asString("")).contains("The region"));
        assertThat(held("west")).hasSize(300);
        south.restart();

        succeeds(api, batch, 600);
        assertThat(held("south")).hasSize(300);
        assertThat(values(created(), "batchId")).hasSize(600).containsOnly(batch);
    }

    @Test
    @Order(LAST + 2)
    void aBatchCanEndOnceItsRegionIsRetired() {
        awaitStale();
        outside("south", name + "-left-behind");
        eventually(() -> assertThat(created()).hasSize(1));
        rig.proxy().faults(request -> {
            if (request.createsToken()) {
                south.kill();
                return Fault.dropReply();
            }
            return Fault.pass();
        });
        String batch = api.start(creating(name, 1, "region", "south"));
        eventually(
                () -> assertThat(api.batch(batch).path("pausedBy").asString("")).contains("The region"));
        assertThat(api.post("/batches/" + batch + "/rollback", null).expect(503).text())
                .contains("nothing has been rolled back");
        rig.stop();

        String server = rig.admin()
                .call("GET", "/v1/agent/members", null)
                .body()
                .path("Members")
                .valueStream()
                .map(member -> member.path("Name").asString())
                .filter(each -> each.endsWith(".south"))
                .findFirst()
                .orElseThrow();
        eventually(() -> {
            rig.admin().call("PUT", "/v1/agent/force-leave?prune=true&node=" + server, null);
            assertThat(rig.admin().call("GET", "/v1/agent/members", null).body().toString())
                    .doesNotContain(server);
        });
        rig.with("console.nomad.retired-regions", "south").start();

        assertThat(api.awaitEnd(batch).path("pending").asInt()).isOne();
        api.post("/batches/" + batch + "/resume", null).expect(202);
        assertThat(api.awaitEnd(batch).path("failed").asInt()).isOne();
        assertThat(api.tokens("region:south").path("total").asInt()).isZero();
        assertThat(values(Agreement.on(rig, name).events("token.revoke", "success"), "source"))
                .containsExactly("outside");
    }

    @Test
    @Order(LAST + 3)
    void localTokensWorkWithoutTheAuthoritativeRegion() {
        awaitStale();
        authority.kill();
        awaitStale("global");

        String batch = succeeds(api, api.start(creating(name, 2)), 2);
        succeeds(api, api.start(revoking(values(api.secrets(batch), "accessorId"))), 2);
        api.post("/batches", creating(name, 1, "global", true)).expect(503);
        api.get("/policies").expect(200);
    }

    private static NomadAdmin in(String region) {
        return region.equals("west") ? rig.admin() : new NomadAdmin(region.equals("south") ? south : authority);
    }

    private static String outside(String region, String name) {
        return in(region)
                .createToken(Map.of("Name", name, "Type", "client", "Policies", List.of("readonly")))
                .path("AccessorID")
                .asString();
    }

    private static void awaitStale(String... regions) {
        eventually(() -> assertThat(values(rig.api().tokens("name:none").path("staleRegions"), "name"))
                .containsExactly(regions));
    }

    /** This test's tokens that the region's own server has, copies of global ones included. */
    private List<String> held(String region) {
        return values(
                in(region).tokens().stream()
                        .filter(token -> token.path("Name").asString().startsWith(name))
                        .toList(),
                "AccessorID");
    }

    private List<JsonNode> created() {
        return Agreement.on(rig, name).events("token.create", "success");
    }

    private List<Integer> counts(String batch) {
        JsonNode json = api.batch(batch);
        return Stream.of("total", "succeeded", "pending")
                .map(field -> json.path(field).asInt())
                .toList();
    }
}
