package dev.nomadacl.permissions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AccessApiTest {
    private final Rig rig = Rig.shared();
    private final Api api = rig.api();
    private final String name = Rig.unique("space");
    private final String exec = "scope=namespace&name=" + name + "&capability=alloc-exec";
    private JsonNode token;
    private String own;

    @BeforeEach
    void grant() {
        rig.admin().createPolicy(name, """
                namespace "%s" {
                  capabilities = ["alloc-exec"]
                  variables {
                    path "db/*" { capabilities = ["read"] }
                  }
                }""".formatted(name));
        token = rig.client(name + "-direct", name);
        own = "/tokens/" + token.path("AccessorID").asString() + "/access";
    }

    @Test
    void aCheckNamesTheRuleAndItsRemedyWorksOnNomad() {
        JsonNode yes = api.get(own + "/check?" + exec).expect(200).json();
        assertThat(yes.path("allowed").asBoolean()).isTrue();
        assertThat(yes.path("policy").asString()).isEqualTo(name);
        assertThat(yes.path("rule").asString()).isEqualTo("namespace \"" + name + "\"");

        String question = own + "/check?scope=node&capability=read";
        JsonNode no = api.get(question).expect(200).json();
        NomadAdmin asHolder = rig.admin().as(token.path("SecretID").asString());
        assertThat(no.path("allowed").asBoolean()).isFalse();
        assertThat(asHolder.call("GET", "/v1/nodes", null).status()).isEqualTo(403);

        rig.admin().createPolicy(name, no.path("remedy").asString());
        assertThat(api.get(question).json().path("allowed").asBoolean()).isTrue();
        assertThat(asHolder.call("GET", "/v1/nodes", null).status()).isEqualTo(200);
    }

    @Test
    void aHolderAsksOnlyAboutItself() {
        Api holder = api.as(token.path("SecretID").asString());

        holder.get(own + "/check?" + exec).expect(200);
        assertThat(holder.get(own).expect(200).json().path("items").findValuesAsString("scope"))
                .containsExactly("namespace", "variables");
        for (String other : List.of(
                "/tokens/" + rig.operatorAccessor() + "/access",
                "/access/who?" + exec,
                "/policies/" + name + "/access",
                "/overview")) {
            holder.get(other).expect(403);
        }
    }

    @Test
    void whoCanIsAListToSearchAndExport() {
        String role = rig.admin().createRole(name, name).path("ID").asString();
        rig.admin()
                .createToken(Map.of("Name", name + "-by-role", "Type", "client", "Roles", List.of(Map.of("ID", role))));
        rig.client(name + "-cannot", "readonly");
        rig.manager(name + "-manager");

        JsonNode answer = api.get(
                        "/access/who?limit=10000&scope=variables&name=" + name + "&path=db/main&capability=read")
                .expect(200)
                .json();

        List<String> able = List.of(name + "-by-role", name + "-direct", name + "-manager");
        assertThat(answer.path("items").findValuesAsString("name"))
                .containsAll(able)
                .doesNotContain(name + "-cannot");
        assertThat(answer.path("total").asInt() - answer.path("management").asInt())
                .isEqualTo(2);
        assertThat(answer.at("/roles/0").asString()).isEqualTo(name);
        assertThat(answer.at("/anonymous/allowed").asBoolean()).isFalse();
        String search = answer.path("search").asString();
        assertThat(api.tokens(name + " " + search).path("items").findValuesAsString("name"))
                .containsExactlyInAnyOrderElementsOf(able);
        assertThat(api.get("/tokens/export?format=jsonl&q=" + Api.encode(name + " -" + search))
                        .lines())
                .extracting(row -> row.path("name").asString())
                .containsExactly(name + "-cannot");
    }

    @Test
    void aSenselessQuestionIsRefused() {
        assertThat(api.get(own + "/check?scope=namespace&name=a&capability=alloc-exce")
                        .expect(422)
                        .text())
                .contains("alloc-exec");
        api.get(own + "/check").expect(422);
        api.get("/tokens?q=can:everything").expect(422);
        api.get("/access/matrix?role=" + name).expect(422);
        api.get("/tokens/" + UUID.randomUUID() + "/access/check?" + exec).expect(404);
    }
}
