package dev.nomadacl.sso;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RulesTest {
    private static final Rig RIG = Rig.shared();
    private static final String SELECTOR = "\"site reliability\" in list.groups";

    private final String method = Methods.jwt(RIG);

    @Test
    void anEditKeepsTheSelectorUnlessEveryoneIsChosen() {
        String id = Methods.bind(RIG, method, SELECTOR, "policy", "readonly");

        patch(id, Map.of("bindName", "deploy")).expect(200);
        patch(id, Map.of("selector", " ")).expect(422);
        patch(id, "{\"selector\": null}").expect(422);
        patch(id, Map.of("everyone", true, "selector", "a in list.groups")).expect(422);
        assertThat(Methods.storedRule(RIG, id).path("Selector").asString()).isEqualTo(SELECTOR);

        patch(id, Map.of("everyone", true)).expect(200);
        patch(id, Map.of("description", "Still for all")).expect(200);
        assertThat(Methods.storedRule(RIG, id).path("Selector").asString()).isEmpty();
    }

    @Test
    void everyoneAndManagementAreExplicitChoices() {
        assertThat(create(Map.of()).expect(422).json().findValuesAsString("field"))
                .contains("selector", "bindType");

        JsonNode rule = create(Map.of("everyone", true, "bindType", "management"))
                .expect(201)
                .json();

        assertThat(rule.at("/warnings/0").asString()).contains("gets a management token");
        create(Map.of("everyone", true, "bindType", "management")).expect(409);
        String id = rule.path("id").asString();
        assertThat(subjectsOf("management-for-everyone")).contains(id);
        patch(id, Map.of("selector", SELECTOR)).expect(200);
        assertThat(subjectsOf("management-for-everyone")).doesNotContain(id);
    }

    @Test
    void aMethodWhoseTokensNameNoPersonIsAFinding() {
        assertThat(subjectsOf("nameless-logins")).doesNotContain(method);

        RIG.api()
                .call("PATCH", "/sso/methods/" + method, Map.of("tokenNameFormat", ""))
                .expect(200);

        assertThat(subjectsOf("nameless-logins")).contains(method);
    }

    @Test
    void whatNomadWouldRefuseOrWhatLeadsNowhereIsA422() {
        String id = Methods.bind(RIG, method, SELECTOR, "policy", "readonly");

        assertThat(patch(id, Map.of("selector", "sre in ((")).expect(422).text())
                .contains("selector is invalid");
        assertThat(patch(id, Map.of("bindName", "deplyo")).expect(422).text()).contains("deploy");
        assertThat(patch(id, Map.of("bindType", "management")).expect(422).text())
                .contains("Make a new rule");
        patch(id, Map.of("authMethod", Methods.jwt(RIG))).expect(422);
        patch(id, Map.of("description", RIG.operatorSecret())).expect(422);
        assertThat(Methods.storedRule(RIG, id).path("BindName").asString()).isEqualTo("readonly");
    }

    @Test
    void aNameThatNomadCannotFillIsRefusedAndOneFromOutsideIsMarked() {
        String id = Methods.bind(RIG, method, SELECTOR, "policy", "team-${list.groups}");

        assertThat(get(id).path("warnings").toString()).contains("cannot fill");
        patch(id, Map.of("description", "Left alone")).expect(200);
        for (String name : List.of("${list.groups}", "${email}", "${auth_method_name}")) {
            assertThat(patch(id, Map.of("bindName", name)).expect(422).text()).contains("cannot fill");
        }
        for (String format : List.of("OIDC-${list.groups}", "OIDC-${email}")) {
            assertThat(patchMethod(Map.of("tokenNameFormat", format))
                            .expect(422)
                            .text())
                    .contains("cannot fill");
        }
        patchMethod(Map.of("tokenNameFormat", "${auth_method_name}-${value.email}"))
                .expect(200);
    }

    @Test
    void aJwtMethodHasAnElementForEachKeyAndOneForAllCas() {
        String block = "-----BEGIN A-----\na\n-----END A-----";
        String two = Api.encode(block + "\n" + block);
        String form = "id=" + method + "&name=" + method + "&type=JWT&tokenLocality=local&maxTokenTtl=1h&version="
                + Methods.stored(RIG, method).path("ModifyIndex") + "&JWTValidationPubKeys=" + two + "&DiscoveryCaPem="
                + two;

        WebUser.signedIn(RIG.console().address(), RIG.operatorSecret())
                .post("/sso/methods", form)
                .expect(303);

        assertThat(Methods.stored(RIG, method).at("/Config/JWTValidationPubKeys"))
                .hasSize(2);
        assertThat(Methods.stored(RIG, method).at("/Config/DiscoveryCaPem")).hasSize(1);
        assertThat(patchMethod(Map.of("config", Map.of("DiscoveryCaPem", List.of(block, block))))
                        .expect(422)
                        .text())
                .contains("only the first");
    }

    @Test
    void theChainLeadsToPoliciesAndMarksWhereItBreaks() {
        String role = Rig.unique("team");
        RIG.admin().createRole(role + "-a", "readonly", "deploy");
        String byClaim = Methods.bind(RIG, method, "value.team == \"list.x\"", "role", role + "-${value.email}");
        String dangling = Methods.bind(RIG, method, SELECTOR, "role", "never-made");

        assertThat(get(byClaim).at("/roles/0/policies")).hasSize(2);
        assertThat(get(byClaim).path("warnings").valueStream().map(JsonNode::asString))
                .containsExactly("The selector uses value.team, to which the method maps no claim.");
        assertThat(get(dangling).path("dangling").asBoolean()).isTrue();
        assertThat(get(dangling).path("orphaned").asBoolean()).isFalse();

        String path = "/sso/methods/" + method;
        assertThat(RIG.api().call("DELETE", path + "?dryRun=true", null).text()).contains("leaves 2 binding rules");
        RIG.api().call("DELETE", path, null).expect(204);

        assertThat(get(dangling).path("orphaned").asBoolean()).isTrue();
        Map<String, ?> again = Map.of(
                "name",
                method,
                "type",
                "JWT",
                "maxTokenTtl",
                "5m",
                "config",
                Map.of("JWTValidationPubKeys", List.of("k")));
        assertThat(RIG.api().post("/sso/methods?dryRun=true", again).text()).contains("takes over 2 binding rules");
        RIG.api().call("DELETE", "/sso/rules/" + dangling, null).expect(204);
        RIG.api().get("/sso/rules/" + dangling).expect(404);
    }

    private Api.Reply create(Map<String, ?> fields) {
        Map<String, Object> rule = new HashMap<>(fields);
        rule.put("authMethod", method);
        return RIG.api().post("/sso/rules", rule);
    }

    private Api.Reply patchMethod(Map<String, ?> body) {
        return RIG.api().call("PATCH", "/sso/methods/" + method, body);
    }

    private static JsonNode get(String id) {
        return RIG.api().get("/sso/rules/" + id).expect(200).json();
    }

    private static Api.Reply patch(String id, Object body) {
        return RIG.api().call("PATCH", "/sso/rules/" + id, body);
    }

    private static List<String> subjectsOf(String finding) {
        return RIG.api()
                .get("/findings/" + finding)
                .expect(200)
                .json()
                .path("items")
                .findValuesAsString("id");
    }
}
