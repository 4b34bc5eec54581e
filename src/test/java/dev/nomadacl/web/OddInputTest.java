package dev.nomadacl.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that no page sends are refused clearly, and change nothing. */
class OddInputTest {
    private final Rig rig = Rig.shared();
    private final Api api = rig.api();

    @Test
    void anEditTakesNoDryRunButItsReasonFromTheQuery() {
        String name = Rig.unique("patched");
        String path =
                "/tokens/" + rig.client(name, "readonly").path("AccessorID").asString();

        api.call("PATCH", path + "?dryRun=true", Map.of("name", "other")).expect(422);
        assertThat(api.get(path).json().path("name").asString()).isEqualTo(name);

        api.call("PATCH", path + "?reason=" + name, Map.of("name", "other", "reason", ""))
                .expect(200);
        assertThat(api.get("/batches?limit=1").json().at("/items/0/reason").asString())
                .isEqualTo(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "resume", "retry", "revoke-surplus"})
    void aReasonThatWouldNotBeKeptIsRefused(String verb) {
        assertThat(api.post("/batches/none/" + verb + "?reason=why", null)
                        .expect(422)
                        .json()
                        .at("/errors/0/field")
                        .asString())
                .isEqualTo("reason");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/findings/old-token/accept", "/findings/old-token/reopen", "/batches/none/secrets"})
    void aRouteWithoutADryRunRefusesOne(String path) {
        assertThat(api.post(path + "?dryRun=true", Map.of())
                        .expect(422)
                        .json()
                        .at("/errors/0/field")
                        .asString())
                .isEqualTo("dryRun");
    }

    @Test
    void aGrantThatIsNamedManyTimesCountsOnce() {
        String accessor = rig.client(Rig.unique("regranted"), "readonly")
                .path("AccessorID")
                .asString();
        Map<String, ?> edit = Map.of(
                "edit", List.of(accessor),
                "addPolicies", Collections.nCopies(100_000, "deploy"),
                "removePolicies", Collections.nCopies(100_000, "readonly"));
        assertThat(api.post("/batches?dryRun=true", edit).expect(200).json().at("/tokens/0/policies"))
                .hasToString("[\"deploy\"]");
    }

    @Test
    void aCursorWithoutANameIsRefused() {
        byte[] place = "{\"id\":\"a\",\"name\":null,\"management\":false,\"createIndex\":1}".getBytes(UTF_8);
        api.get("/tokens?sort=name&cursor=" + Base64.getUrlEncoder().encodeToString(place))
                .expect(422);
    }

    @ParameterizedTest
    @CsvSource({
        "Content-Type, nonsense",
        "Content-Type, multipart/form-data",
        "Content-Type, text/csv;charset=none",
        "Accept, nonsense"
    })
    void aBrokenHeaderIsTheCallersFault(String header, String value) {
        assertThat(api.with(header, value).post("/batches", "{}").status()).isBetween(400, 499);
    }
}
