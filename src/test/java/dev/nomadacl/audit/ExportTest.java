package dev.nomadacl.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("database")
class ExportTest {
    private final Api api = Rig.shared().api();

    @Test
    void badParametersAreRefused() {
        for (String query : List.of("format=xml", "after=-1", "after=x", "q=outcome:fine", "q=time:soon")) {
            api.get("/audit/export?" + query).expect(422);
        }
        api.get("/audit/999999999").expect(404);
        api.get("/audit/" + "9".repeat(30)).expect(404);
    }

    @Test
    void eachQualifierNarrowsTheExport() {
        String name = Rig.unique("export");
        String batch = api.run(Map.of(
                        "create",
                        List.of(Map.of(
                                "name", name + "-{n}", "count", 3, "policies", List.of("readonly"), "ttl", "1h"))))
                .path("id")
                .asString();

        assertThat(api.audit("action:token.create outcome:success source:api actor:operator time:<1h batch:" + batch))
                .hasSize(3);
        assertThat(api.audit("action:token.* " + name)).hasSize(3);
        assertThat(api.audit("action:token -target:" + name + "-2 " + name)).hasSize(2);
        assertThat(api.audit("time:>1h " + name)).isEmpty();
        assertThat(api.get("/audit/export?q=target:" + name + "-1")
                        .expect(200)
                        .text()
                        .lines())
                .hasSize(2);
    }
}
