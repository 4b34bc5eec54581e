package dev.nomadacl.change.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FederationTest {
    @Test
    void aTokenOfAnotherRegionIsNotCountedAsRevoked() {
        try (Rig rig = Rig.standard().start();
                LocalNomad west = LocalNomad.start(NomadBinaries.standard(), "region = \"west\"")) {
            NomadAdmin there = new NomadAdmin(west);
            String theirs = there.createToken(Map.of("Type", "management"))
                    .path("AccessorID")
                    .asString();
            String ours = rig.client("here", "readonly").path("AccessorID").asString();
            int serfPort = there.call("GET", "/v1/agent/members", null)
                    .body()
                    .at("/Members/0/Port")
                    .asInt();
            rig.admin().call("PUT", "/v1/agent/join?address=127.0.0.1:" + serfPort, null);
            await().until(() ->
                    rig.admin().call("GET", "/v1/regions", null).body().size() == 2);

            JsonNode batch = rig.api().run(Map.of("revoke", List.of(ours, theirs)));

            assertThat(batch.path("succeeded").asInt()).isOne();
            assertThat(batch.at("/leftOut/0/reason").asString()).contains("another region");
            rig.api().post("/batches", Map.of("revoke", List.of(theirs))).expect(422);
            assertThat(there.token(theirs).path("AccessorID").asString()).isEqualTo(theirs);
        }
    }
}
