package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Orders.creating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeaderLossTest {

    @Test
    void makesEachTokenOnceWhenTheLeaderOfThreeIsKilled() {
        List<LocalNomad> servers = LocalNomad.cluster(NomadBinaries.standard(), 3);
        try (Rig rig = new Rig(servers.stream()
                        .filter(server -> !server.isLeader())
                        .findFirst()
                        .orElseThrow())
                .start()) {
            LocalNomad leader =
                    servers.stream().filter(LocalNomad::isLeader).findFirst().orElseThrow();
            rig.proxy().faults(Disturb.at(700, Request::createsToken, leader::kill));

            String id = rig.api().start(creating("twin", 2_000));

            await().atMost(Duration.ofMinutes(2)).until(() -> rig.proxy().count(Request::createsToken) > 2_000);
            Agreement.succeeds(rig.api(), id, 2_000);
            assertThat(leader.isLeader()).isFalse();
            assertThat(Agreement.on(rig, "twin").holdsFor(id)).hasSize(2_000);
        } finally {
            servers.forEach(LocalNomad::close);
        }
    }
}
