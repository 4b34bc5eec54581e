package dev.nomadacl.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("database")
class FindingsTest {
    private final String nextWeek = LocalDate.now(ZoneOffset.UTC).plusDays(7).toString();
    private static Rig rig;

    private final Api api = rig.api();
    private final String name = Rig.unique("finding");

    @BeforeAll
    static void start() {
        rig = new Rig(LocalNomad.start(NomadBinaries.standard(), "acl { token_min_expiration_ttl = \"1s\" }"))
                .with("console.old-after", "0s")
                .start();
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void findsTokensByTheirLifetime() {
        rig.client(name + "-old", "readonly");
        rig.client("vault-" + name, "readonly");
        rig.admin()
                .createToken(Map.of(
                        "Name",
                        name + "-brief",
                        "Type",
                        "management",
                        "ExpirationTTL",
                        Duration.ofHours(1).toNanos()));

        assertThat(open("bootstrap-token")).containsExactly("Bootstrap Token");
        assertThat(open("management-forever"))
                .contains("console", "operator")
                .doesNotContain("Bootstrap Token", name + "-brief");
        assertThat(open("expires-soon")).containsExactly(name + "-brief");
        assertThat(open("old-token")).contains(name + "-old").doesNotContain("vault-" + name);
        assertThat(open("old-leased-token")).containsExactly("vault-" + name);
        JsonNode overview = api.get("/overview").expect(200).json();
        assertThat(overview.at("/counts/tokens").asInt())
                .isEqualTo(rig.admin().tokens().size());
        assertThat(overview.path("expiries")
                        .valueStream()
                        .mapToInt(day -> day.path("tokens").asInt())
                        .sum())
                .isOne();
        assertThat(overview.at("/findings/0/severity").asString()).isEqualTo("high");
    }

    @Test
    void anExpiredTokenCanDoNothingAndIsNoFinding() {
        String accessor = rig.admin()
                .createToken(Map.of(
                        "Name",
                        name,
                        "Type",
                        "management",
                        "ExpirationTTL",
                        Duration.ofSeconds(1).toNanos()))
                .path("AccessorID")
                .asString();
        String question = "scope=node&capability=read";

        await().until(() -> api.get("/tokens/" + accessor + "/access/check?" + question)
                .text()
                .contains("has expired"));

        assertThat(api.get("/access/who?" + question).text())
                .contains(rig.operatorAccessor())
                .doesNotContain(accessor);
        assertThat(open("expires-soon")).doesNotContain(name);
    }

    @Test
    void findsWhatIsMissingOrGrantsNothing() {
        rig.admin().createPolicy(name, "node { policy = \"read\" }");
        rig.admin().createRole(name, name, "readonly");
        String gone =
                rig.admin().createRole(name + "-gone", "readonly").path("ID").asString();
        rig.admin()
                .createToken(Map.of("Name", name + "-orphan", "Type", "client", "Roles", List.of(Map.of("ID", gone))));
        rig.client(name + "-partly", name, "readonly");
        rig.client(name + "-auditor", "console-auditor");
        rig.admin().call("DELETE", "/v1/acl/policy/" + name, null);
        rig.admin().call("DELETE", "/v1/acl/role/" + gone, null);

        assertThat(open("missing-policy")).containsExactly(name + "-partly");
        assertThat(open("role-missing-policy")).containsExactly(name);
        assertThat(open("deleted-role")).containsExactly(name + "-orphan");
        assertThat(open("grants-nothing")).containsExactly(name + "-orphan");
        assertThat(open("unused-role")).containsExactly(name);
    }

    @Test
    void findsPoliciesThatAreMisspeltBroadOrUnused() {
        rig.admin().createPolicy(name, "namespace \"a\" { polcy = \"read\" }");
        rig.admin().createPolicy("anonymous", "node { policy = \"read\" }");
        rig.admin()
                .call(
                        "POST",
                        "/v1/acl/policy/" + name + "-job",
                        Map.of("Name", name + "-job", "JobACL", Map.of("Namespace", "default", "JobID", "web")));

        assertThat(open("policy-lint")).containsExactly(name);
        assertThat(open("unused-policy")).contains(name).doesNotContain("anonymous", name + "-job");
        assertThat(open("broad-anonymous")).isEmpty();

        rig.admin().createPolicy("anonymous", "namespace \"*\" { policy = \"write\" }");
        assertThat(open("broad-anonymous")).containsExactly("anonymous");
        assertThat(api.get("/access/who?scope=namespace&name=prod&capability=submit-job")
                        .json()
                        .at("/anonymous/allowed")
                        .asBoolean())
                .isTrue();
        assertThat(api.call("DELETE", "/policies/anonymous?dryRun=true", null)
                        .json()
                        .at("/impact/anonymous/rows/0/lost")
                        .toString())
                .contains("submit-job");
    }

    @Test
    void anAcceptanceIsRecordedOutlivesARestartAndCoversOnlyWhatWasSeen() {
        String finding = "/findings/management-forever";
        String kept = rig.manager(name + "-kept").path("AccessorID").asString();
        String edited = rig.manager(name + "-edited").path("AccessorID").asString();
        api.post(
                        finding + "/accept",
                        Map.of("subjects", List.of(kept, edited), "until", nextWeek, "reason", "Break glass"))
                .expect(200);
        rig.manager(name + "-later");
        api.call("PATCH", "/tokens/" + edited, Map.of("name", name + "-renamed"))
                .expect(200);

        rig.stop();
        rig.start();

        assertThat(open("management-forever"))
                .contains(name + "-later", name + "-renamed")
                .doesNotContain(name + "-kept");
        assertThat(api.tokens("finding:management-forever " + name)
                        .path("items")
                        .findValuesAsString("name"))
                .containsExactlyInAnyOrder(name + "-later", name + "-renamed");
        AuditEvent accepted = Recorded.soFar(rig, "management-forever").get(0);
        assertThat(accepted.reason()).isEqualTo("Break glass");
        assertThat(accepted.after()).contains(kept, nextWeek);
        Token token = rig.console().bean(Inventory.class).token(kept);
        Acceptances acceptances = rig.console().bean(Acceptances.class);
        assertThat(acceptances.of(
                        Concern.MANAGEMENT_FOREVER,
                        token,
                        LocalDate.parse(nextWeek).minusDays(1)))
                .isNotNull();
        assertThat(acceptances.of(Concern.MANAGEMENT_FOREVER, token, LocalDate.parse(nextWeek)))
                .isNull();

        api.post(finding + "/reopen", Map.of()).expect(200);
        assertThat(open("management-forever")).contains(name + "-kept");
    }

    @Test
    void anAcceptanceNeedsAReasonADateAndAnOperator() {
        String accept = "/findings/bootstrap-token/accept";

        api.post(accept, Map.of("until", nextWeek, "reason", " ")).expect(422);
        for (String until : List.of("", "soon", "2020-01-01", "9999-01-01")) {
            api.post(accept, Map.of("until", until, "reason", "Why")).expect(422);
        }
        api.post(accept, Map.of("subjects", List.of(), "until", nextWeek, "reason", "Why"))
                .expect(422);
        api.post(accept, Map.of("subjects", List.of(rig.operatorAccessor()), "until", nextWeek, "reason", "Why"))
                .expect(409);
        api.as(rig.client(name, "console-auditor").path("SecretID").asString())
                .post(accept, Map.of("until", nextWeek, "reason", "Why"))
                .expect(403);
        api.get("/findings/nonsense").expect(404);
        assertThat(open("bootstrap-token")).hasSize(1);
    }

    @Test
    void thePagesAreThereWhileNomadIsNot() {
        WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        rig.proxy().down();
        try {
            for (String page : List.of(
                    "/",
                    "/findings/bootstrap-token",
                    "/policies",
                    "/policies/readonly",
                    "/roles",
                    "/access?ask=node:read")) {
                assertThat(user.get(page).expect(200).text()).as(page).contains("Nomad cannot be reached");
            }
        } finally {
            rig.proxy().up();
        }
    }

    private List<String> open(String finding) {
        return api.get("/findings/" + finding)
                .expect(200)
                .json()
                .path("items")
                .valueStream()
                .filter(subject -> subject.path("acceptance").isNull())
                .map(subject -> subject.path("name").asString())
                .toList();
    }
}
