package dev.nomadacl.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.inventory.Gap;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.ApplicationEventMulticaster;
import tools.jackson.databind.JsonNode;

@Tag("database")
class AsOfTest {
    @Test
    void laterChangesAreUndoneAndWhatIsNotKnownIsSaid() {
        try (Rig rig = Rig.standard()) {
            NomadAdmin nomad = rig.admin();
            Api api = rig.api();
            String role = nomad.createRole("team", "readonly").path("ID").asString();
            String member = nomad.createToken(
                            Map.of("Name", "member", "Type", "client", "Roles", List.of(Map.of("ID", role))))
                    .path("AccessorID")
                    .asString();
            String edited = rig.client("edited", "readonly").path("AccessorID").asString();
            Instant beforeBaseline = Instant.now();
            rig.start();
            Instant moment = afterAllSoFar();

            api.run(Events.tokens("later", 2));
            api.call("PATCH", "/tokens/" + edited, Map.of("name", "renamed", "policies", List.of("deploy")))
                    .expect(200);
            nomad.call(
                    "POST",
                    "/v1/acl/role/" + role,
                    Map.of("ID", role, "Name", "crew", "Policies", List.of(Map.of("Name", "deploy"))));
            nomad.createPolicy("readonly", "node { policy = \"read\" }");
            await().until(() -> api.audit("action:role.update").size() == 1
                    && api.audit("action:policy.update").size() == 1);
            api.call("DELETE", "/tokens/" + member, null).expect(204);

            JsonNode then = api.get("/audit/as-of?at=" + moment).expect(200).json();
            assertThat(grants(then))
                    .containsExactly(
                            "console [] []",
                            "edited [] [\"readonly\"]",
                            "member [\"team\"] [\"readonly\"]",
                            "operator [] []");
            assertThat(then.at("/policies/readonly").asString()).startsWith("namespace");
            assertThat(then.path("warnings")).isEmpty();
            assertThat(grants(api.get("/audit/as-of?at=" + afterAllSoFar()).json()))
                    .containsExactly(
                            "console [] []",
                            "later [] [\"readonly\"]",
                            "later [] [\"readonly\"]",
                            "operator [] []",
                            "renamed [] [\"deploy\"]");
            assertThat(api.get("/audit/as-of/export?at=" + moment).expect(200).text())
                    .contains(member + ",member,client,,team,readonly,");
            assertThat(api.audit("action:token.export")).hasSize(1);
            assertThat(api.get("/audit/as-of?at=" + beforeBaseline).expect(422).text())
                    .contains("not known");
            api.get("/audit/as-of?at=2999-01-01").expect(422);
            api.get("/audit/as-of?at=yesterday").expect(422);

            rig.stop();
            rig.client("unseen", "deploy");
            Instant whileDown = afterAllSoFar();
            rig.start();
            JsonNode inGap = api.get("/audit/as-of?at=" + whileDown).expect(200).json();
            assertThat(inGap.path("warnings").toString()).contains("was not running");
            assertThat(grants(inGap)).contains("unseen [] [\"deploy\"]");
        }
    }

    @Test
    void gapsThatShareASummaryAreWarnedOf() {
        try (Rig rig = Rig.standard().start()) {
            Instant start = afterAllSoFar();
            gapSince(rig, start);
            Instant inSecond = afterAllSoFar();
            gapSince(rig, inSecond);
            gapSince(rig, afterAllSoFar());
            rig.console().bean(AuditNotes.class).summarise();

            assertThat(rig.api().audit("action:inventory.gap"))
                    .allMatch(event -> event.at("/after/cause").asString("").equals("The stream broke."));
            JsonNode then =
                    rig.api().get("/audit/as-of?at=" + inSecond).expect(200).json();
            assertThat(then.path("warnings").toString()).contains("The stream broke.");
        }
    }

    @Test
    void whoCouldIsJudgedByThePoliciesOfThatMoment() {
        try (Rig rig = Rig.standard()) {
            rig.admin().createPolicy("shell", "namespace \"pro*\" { capabilities = [\"alloc-exec\"] }");
            rig.admin().createPolicy("barred", "namespace \"prod\" { policy = \"deny\" }");
            rig.admin().createRole("on-call", "shell");
            Api api = rig.start().api();
            api.create(Map.of("name", "by role", "roles", "on-call", "ttl", "1h"));
            api.create(Map.of("name", "denied", "policies", "shell barred", "ttl", "1h"));
            api.create(Map.of("name", "reader", "policies", "readonly", "ttl", "1h"));
            String ask = "/audit/as-of?can=namespace:alloc-exec:prod&at=";
            Instant before = afterAllSoFar();
            rig.admin().createPolicy("shell", "node { policy = \"read\" }");
            rig.admin().createPolicy("anonymous", "namespace \"*\" { policy = \"write\" }");
            await().until(() -> api.audit("action:policy.create").size() == 1);

            JsonNode then = api.get(ask + before).expect(200).json();
            assertThat(then.path("items"))
                    .filteredOn(token -> token.path("type").asString().equals("client"))
                    .extracting(token -> token.path("name").asString())
                    .containsExactly("by role");
            assertThat(then.path("warnings")).isEmpty();

            JsonNode now = api.get(ask + afterAllSoFar()).expect(200).json();
            assertThat(now.path("items"))
                    .isNotEmpty()
                    .allMatch(token -> token.path("type").asString().equals("management"));
            assertThat(now.path("warnings").toString()).contains("A request with no token could too");

            assertThat(WebUser.signedIn(rig.console().address(), rig.operatorSecret())
                            .get(ask + before)
                            .text())
                    .contains("by role", "can=namespace:alloc-exec:prod&amp;format=csv")
                    .doesNotContain(">reader<");
            api.get("/audit/as-of?can=exec&at=" + before).expect(422);
        }
    }

    @Test
    void warnsOfWhatTheLogMasksAndOfAGapThatIsNotOver() {
        try (Rig rig = Rig.standard()) {
            String tenant = "tenant-" + UUID.randomUUID();
            rig.admin().createPolicy("tenant", "namespace \"" + tenant + "\" { policy = \"write\" }");
            rig.admin().createPolicy(tenant, "node { policy = \"read\" }");
            String holder = rig.client("holder", tenant).path("AccessorID").asString();
            Api api = rig.start().api();
            Instant moment = afterAllSoFar();
            rig.admin().createPolicy("tenant", "node { policy = \"read\" }");
            api.call("DELETE", "/tokens/" + holder, null).expect(204);
            await().until(() -> api.audit("action:policy.update").size() == 1);

            assertThat(api.get("/audit/as-of?can=namespace:submit-job:" + tenant + "&at=" + moment)
                            .expect(200)
                            .json()
                            .path("warnings")
                            .toString())
                    .contains(
                            "masks a UUID in the rules of the policy", "masks a UUID in the name of a policy or a role")
                    .doesNotContain("gap");

            rig.proxy().down();
            await().untilAsserted(() -> assertThat(api.get("/audit/as-of?at=" + afterAllSoFar())
                            .expect(200)
                            .text())
                    .contains("That gap is not over."));
        }
    }

    @Test
    void aStateThatWasEditedInTheDatabaseIsLeftOutWithAWarning() {
        try (Rig rig = Rig.standard()) {
            String role = rig.admin().createRole("team", "deploy").path("ID").asString();
            Api api = rig.start().api();
            String token = api.create(Map.of("name", "ci", "policies", "readonly", "ttl", "1h"))
                    .get(0)
                    .path("accessorId")
                    .asString();
            Instant moment = afterAllSoFar();
            gapSince(rig, moment);
            api.call("DELETE", "/tokens/" + token, null).expect(204);
            rig.admin().call("DELETE", "/v1/acl/role/" + role, null);
            rig.admin().createPolicy("readonly", "node { policy = \"read\" }");
            await().until(() -> Stream.of("role.delete", "policy.update", "inventory.gap")
                    .allMatch(action -> api.audit("action:" + action).size() == 1));
            WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());

            for (String state :
                    Arrays.asList(null, "null", "[]", "7", "{}", "{\"name\":\"x\",\"policies\":[null]}", "{")) {
                Events.sql(
                        rig,
                        "update audit_event set before_state = ? where outcome = 'SUCCESS' and action in ('token.revoke', 'role.delete', 'policy.update')",
                        state);
                Events.sql(rig, "update audit_event set after_state = ? where action = 'inventory.gap'", state);

                assertThat(api.get("/audit/as-of?at=" + moment)
                                .expect(200)
                                .json()
                                .path("warnings")
                                .toString())
                        .as(state)
                        .contains("leaves out 4 events that can no longer be read");
                assertThat(user.get("/tokens/" + token).expect(200).text())
                        .as(state)
                        .contains("can no longer be read", "readonly");
            }

            rig.stop();
            rig.database().update("delete from audit_index");
            assertThat(rig.start()
                            .api()
                            .get("/audit/as-of?at=" + moment)
                            .expect(200)
                            .text())
                    .contains("leaves out 4 events");
        }
    }

    @Test
    void aTokenOfOursCountsFromWhenItWasMadeHoweverLateThatWasRecorded() {
        Instant made = Instant.parse("2027-01-01T12:00:00Z");
        Token token = new Token("adopted", "ci", true, List.of(), List.of(), "global", made, null, 1, 1);
        AuditEvent recorded = new AuditEvent(
                1,
                made.plusSeconds(3_600),
                "token.create",
                Outcome.SUCCESS,
                Source.API,
                null,
                Target.of(token, null),
                null,
                null,
                null,
                null,
                null,
                null,
                "");

        assertThat(Stream.of(made.minusSeconds(1), made.plusSeconds(1)).map(moment -> {
                    PastCluster past = new PastCluster(moment, List.of(new Known(token, Provenance.NONE)));
                    past.undo(recorded);
                    return past.rows().size();
                }))
                .containsExactly(0, 1);
    }

    private static void gapSince(Rig rig, Instant from) {
        rig.console()
                .bean(ApplicationEventMulticaster.class)
                .multicastEvent(
                        new PayloadApplicationEvent<>(rig, new Gap(from, afterAllSoFar(), "The stream broke.")));
    }

    /** The log counts in milliseconds. */
    private static Instant afterAllSoFar() {
        Instant moment = Instant.now().truncatedTo(ChronoUnit.MILLIS).plusMillis(1);
        await().until(() -> Instant.now().isAfter(moment));
        return moment;
    }

    private static List<String> grants(JsonNode answer) {
        return answer.path("items")
                .valueStream()
                .filter(row -> !row.path("name").asString().equals("Bootstrap Token"))
                .map(row -> row.path("name").asString() + " " + row.path("roles") + " " + row.path("holds"))
                .toList();
    }
}
