package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.text.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Tag("database")
class LostRepliesTest {

    @AutoClose
    private static final Rig rig =
            Rig.standard().with("console.nomad.timeout", "4s").start();

    private final Api api = rig.api();
    private final String name = unique("lost");
    private final Agreement agreement = Agreement.on(rig, name);

    @AfterEach
    void heal() {
        rig.proxy().passAll();
    }

    @ParameterizedTest
    @CsvSource({"1, -{n}", "2, -twin"})
    void makesEachTokenOnceThroughEveryKindOfFault(long seed, String suffix) {
        int sentBefore = rig.proxy().count(Request::createsToken);
        rig.proxy().faults(Disturb.seeded(seed, 0.05, Request::createsToken));

        String id = Agreement.succeeds(api, api.start(creating(name + suffix, 2_000)), 2_000);

        assertThat(agreement.holdsFor(id)).hasSize(2_000);
        assertThat(values(Agreement.items(api, id), "adopted")).contains("true");
        assertThat(rig.proxy().count(Request::createsToken) - sentBefore).isGreaterThan(2_020);
    }

    @Test
    void keepsTwoBatchesOfOneNameApartFromEachOtherAndFromOlderNamesakes() {
        List<String> older = Stream.generate(this::outsideTwin).limit(20).toList();
        rig.proxy().faults(Disturb.seeded(3, 0.05, Request::createsToken));

        String first = api.start(creating(name, 1_000));
        String second = api.start(creating(name, 1_000));

        Agreement.succeeds(api, first, 1_000);
        Agreement.succeeds(api, second, 1_000);
        assertThat(agreement.besides(older).holdsFor(first, second)).hasSize(2_000);
    }

    @Test
    void reportsACopyThatLandsAfterTheResendAsSurplusAndRevokesItOnlyWhenAsked() {
        AtomicReference<String> lost = new AtomicReference<>();
        rig.proxy()
                .faults(request -> request.createsToken() && lost.compareAndSet(null, request.body())
                        ? Fault.reset()
                        : Fault.pass());
        String id = Agreement.succeeds(api, api.start(creating(name, 3)), 3);
        List<String> asked = agreement.holdsFor(id);

        rig.admin().call("POST", "/v1/acl/token", Json.MAPPER.readTree(lost.get()));

        eventually(() -> assertThat(api.batch(id).path("surplus").asInt()).isOne());
        assertThat(agreement.holdsFor(id)).hasSize(4);
        String revocation = api.post("/batches/" + id + "/revoke-surplus", null)
                .expect(202)
                .json()
                .path("id")
                .asString();
        Agreement.succeeds(api, revocation, 1);
        assertThat(agreement.holdsFor(id)).containsExactlyInAnyOrderElementsOf(asked);
    }

    @Test
    void adoptsNothingWhenSomeoneElseMakesIdenticalTokens() {
        rig.proxy().faults(request -> {
            if (!request.createsToken()) {
                return Fault.pass();
            }
            outsideTwin();
            return Fault.dropReply();
        });

        JsonNode batch = api.run(creating(name, 1));

        String id = batch.path("id").asString();
        assertThat(batch.path("unknown").asInt()).isOne();
        assertThat(agreement.events("token.create", "unknown")).hasSize(1);
        api.post("/batches/" + id + "/resume", null).expect(202);
        api.awaitEnd(id);
        assertThat(rig.inNomad(name)).hasSize(2);
        assertThat(agreement.besides(rig.inNomad(name)).holdsFor(id)).isEmpty();
    }

    @Test
    void recordsWhoMadeATokenThatIsRevokedWhileItsReplyIsStillAwaited() {
        rig.proxy().faults(Disturb.first(Request::createsToken, Fault.forwardThenHold()));
        String id = api.start(creating(name, 1));
        eventually(() -> assertThat(rig.inNomad(name)).hasSize(1));

        api.call("DELETE", "/tokens/" + rig.inNomad(name).get(0), null).expect(204);

        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, 1))).isEmpty();
    }

    @Test
    void doesNotTakeAGatewaysEmptyReplyForAListWithoutTheToken() {
        var blankList = Disturb.first(request -> request.path().equals("/v1/acl/tokens"), Fault.answer(200, ""));
        rig.proxy().faults(request -> request.createsToken() ? Fault.dropReply() : blankList.apply(request));

        assertThat(agreement.holdsFor(Agreement.succeeds(api, api.start(creating(name, 1)), 1)))
                .hasSize(1);
    }

    @Test
    void revokesATokenThatComesBackWithoutItsExpiryAndStops() {
        rig.proxy()
                .faults(Disturb.all(
                        Request::createsToken, Fault.rewrite(body -> body.replace("ExpirationTTL", "Unknown"))));

        JsonNode batch = api.run(creating(name, 500));

        assertThat(batch.path("state").asString()).isEqualTo("interrupted");
        assertThat(batch.path("stopReason").asString()).contains("without the expiry");
        assertThat(batch.path("succeeded").asInt()).isZero();
        assertThat(rig.inNomad(name)).isEmpty();
        assertThat(values(agreement.events("token.revoke", "success"), "target/id"))
                .hasSize(batch.path("failed").asInt())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(values(agreement.events("token.create", "success"), "target/id"));
    }

    @Test
    void revokesATokenThatLosesItsExpiryInAnEdit() {
        String id = api.start(creating(name, 1));
        String accessor = agreement.holdsFor(id).get(0);
        rig.proxy()
                .faults(Disturb.all(Disturb::edits, Fault.rewrite(body -> body.replace("ExpirationTime", "Unknown"))));

        Api.Reply reply = api.call("PATCH", "/tokens/" + accessor, Map.of("name", name + "-new"));

        assertThat(reply.expect(502).text()).contains("so it was revoked");
        assertThat(agreement.holdsFor(id)).isEmpty();
    }

    @Test
    void editsRotatesAndRevokesEachTokenOnceThroughFaults() {
        String made = api.start(creating(name + "-{n}", 200));
        List<String> originals = agreement.holdsFor(made);

        rig.proxy().faults(Disturb.seeded(4, 0.1, Disturb::writes));
        Agreement.succeeds(
                api, api.start(Map.of("edit", originals, "name", "{name}-new", "addPolicies", List.of("deploy"))), 200);
        List<JsonNode> edits = agreement.events("token.update", "success");
        assertThat(values(edits, "target/id")).containsExactlyInAnyOrderElementsOf(originals);
        assertThat(values(edits, "source")).containsOnly("api");

        rig.proxy().faults(Disturb.seeded(5, 0.1, Disturb::writes));
        String rotation = Agreement.succeeds(api, api.start(rotating(originals, "0s")), 200);
        List<String> replacements = agreement.holdsFor(made, rotation);
        assertThat(replacements).hasSize(200).doesNotContainAnyElementsOf(originals);
        assertThat(api.tokens(name + " policy:deploy -expires:never")
                        .path("total")
                        .asInt())
                .isEqualTo(200);

        rig.proxy().faults(Disturb.seeded(6, 0.1, Disturb::writes));
        Agreement.succeeds(api, api.start(revoking(replacements)), 200);
        assertThat(agreement.holdsFor(made, rotation)).isEmpty();
        assertThat(values(agreement.events("token.revoke", "success"), "source"))
                .containsOnly("api");
    }

    private String outsideTwin() {
        return rig.admin()
                .createToken(
                        Map.of("Name", name, "Type", "client", "Policies", List.of("readonly"), "ExpirationTTL", "1h"))
                .path("AccessorID")
                .asString();
    }
}
