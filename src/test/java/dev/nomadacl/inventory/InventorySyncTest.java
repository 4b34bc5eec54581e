package dev.nomadacl.inventory;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InventorySyncTest {

    @AutoClose
    private static final Rig rig = Rig.standard().start();

    private final Api api = rig.api();
    private final String name = unique("seen");

    @BeforeEach
    void awaitLive() {
        eventually(() ->
                assertThat(rig.console().bean(InventorySync.class).trouble()).isNull());
    }

    @Test
    void takesInAnOutsideChangeFromTheStreamWithoutAList() {
        int lists = rig.proxy().count(request -> request.path().equals("/v1/acl/tokens"));

        String accessor = rig.client(name, "readonly").path("AccessorID").asString();
        eventually(() -> assertThat(listed()).containsExactly(name));
        rig.admin().deleteToken(accessor);
        eventually(() -> assertThat(listed()).isEmpty());

        assertThat(rig.proxy().count(request -> request.path().equals("/v1/acl/tokens")))
                .isEqualTo(lists);
    }

    @Test
    void showsOwnChangesAtOnceAndNoticesThatTheStreamIsSilent() {
        int streams = rig.proxy().count(Request::isEventStream);
        rig.proxy().silenceStreams();

        api.run(creating(name, 1));
        assertThat(listed()).containsExactly(name);
        String path = "/tokens/" + rig.inNomad(name).get(0);
        api.call("PATCH", path, Map.of("name", name + "-new")).expect(200);
        assertThat(listed()).containsExactly(name + "-new");
        api.call("DELETE", path, null).expect(204);
        assertThat(listed()).isEmpty();

        rig.client(name + "-theirs", "readonly");
        eventually(() -> assertThat(listed()).containsExactly(name + "-theirs"));
        assertThat(rig.proxy().count(Request::isEventStream)).isGreaterThan(streams);
    }

    @Test
    void comparesInFullAfterMissingMoreThanNomadReplays() {
        String doomed =
                rig.client(name + "-doomed", "readonly").path("AccessorID").asString();
        eventually(() -> assertThat(listed()).hasSize(1));

        rig.proxy().down();
        rig.admin().deleteToken(doomed);
        IntStream.range(0, 120).parallel().forEach(n -> rig.client(name, "readonly"));
        rig.proxy().up();

        eventually(() -> assertThat(listed()).hasSize(120).containsOnly(name));
    }

    @Test
    void followsNomadThroughARestart() {
        rig.client(name, "readonly");
        rig.nomad().restart();
        eventually(() -> rig.admin().tokens());
        rig.client(name, "readonly");

        eventually(() -> assertThat(listed()).hasSize(2));
        Agreement.on(rig, name).besides(rig.inNomad(name)).holdsFor();
        assertThat(api.audit("action:token.revoke operator"))
                .noneMatch(event -> event.path("source").asString().equals("outside"));
    }

    private List<String> listed() {
        return values(api.tokens(name).path("items"), "name");
    }
}
