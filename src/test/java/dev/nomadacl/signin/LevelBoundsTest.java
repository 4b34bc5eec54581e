package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the table of routes cannot say: what an admitted caller sees, and which route a request counts as. */
class LevelBoundsTest {
    private static final Rig RIG = Rig.shared();

    private final String auditor = RIG.client(Rig.unique("auditor"), "console-auditor")
            .path("SecretID")
            .asString();
    private final WebUser auditorsBrowser = WebUser.signedIn(RIG.console().address(), auditor);

    @Test
    void aHolderLearnsOfNoOtherTokenFromItsOwn() {
        JsonNode maker = RIG.manager(Rig.unique("maker"));
        Api api = RIG.api().as(maker.path("SecretID").asString());
        JsonNode original = api.create(Map.of("name", Rig.unique("held"), "policies", "readonly", "ttl", "1h"))
                .get(0);
        String rotation = api.run(
                        Map.of("rotate", List.of(original.path("accessorId").asString()), "overlap", "1h"))
                .path("id")
                .asString();
        JsonNode replacement = api.secrets(rotation).get(0);
        api.post("/tokens/lookup", Map.of("secret", original.path("secretId").asString()))
                .expect(200);

        for (List<JsonNode> pair : List.of(List.of(original, replacement), List.of(replacement, original))) {
            String secret = pair.get(0).path("secretId").asString();
            String own = "/tokens/" + pair.get(0).path("accessorId").asString();
            String[] others = {
                maker.path("Name").asString(), pair.get(1).path("accessorId").asString()
            };
            assertThat(auditorsBrowser.get(own).expect(200).text()).contains(others);
            assertThat(WebUser.signedIn(RIG.console().address(), secret)
                                    .get(own)
                                    .expect(200)
                                    .text()
                            + api.as(secret).get(own).expect(200).text())
                    .doesNotContain(others)
                    .doesNotContain(rotation, "token.lookup");
        }
    }

    @Test
    void onlyAPostToAReadingRouteCountsAsReading() {
        RIG.api().as(auditor).call("DELETE", "/policies/_lint", null).expect(403);
    }

    @Test
    void aCookieDoesNotCountInTheApiHoweverThePathIsSpelt() {
        auditorsBrowser.get("/%61pi/v1/tokens").expect(401);
    }
}
