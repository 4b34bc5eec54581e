package dev.nomadacl.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Target;
import dev.nomadacl.store.Store;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokenStoryTest {
    @Test
    void aLongHistoryKeepsTheTokensBeginningLineageAndEnd() {
        try (Rig rig = Rig.standard().start()) {
            Api api = rig.api();
            String first = rig.client("busy", "readonly").path("AccessorID").asString();
            String second = rotate(api, first);
            // After a restart the first accessor is no longer known, so new events mask it.
            rig.stop();
            rig.start();
            String third = rotate(api, second);
            Entry refusal = Entry.of("token.update", Outcome.DENIED, Attribution.CONSOLE)
                    .on(new Target("token", second, "busy", null));
            AuditLog log = rig.console().bean(AuditLog.class);
            rig.console()
                    .bean(Store.class)
                    .run(sql -> log.append(sql, Collections.nCopies(60, refusal)))
                    .block();

            WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
            assertThat(user.get("/tokens/" + second).expect(200).text())
                    .contains("It was revoked by", "Routine", ">" + first + "</a>", ">" + third + "</a>")
                    .doesNotContain("before the console first started");
            assertThat(user.get("/tokens/" + third).expect(200).text()).contains(">" + second + "</a>");
        }
    }

    private static String rotate(Api api, String accessor) {
        String batch = api.run(Map.of("rotate", List.of(accessor), "overlap", "0s", "reason", "Routine"))
                .path("id")
                .asString();
        return api.secrets(batch).get(0).path("accessorId").asString();
    }
}
