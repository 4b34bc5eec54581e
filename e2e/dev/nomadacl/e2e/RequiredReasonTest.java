package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RequiredReasonTest {
    private static Rig rig;

    @BeforeAll
    static void start() {
        rig = Rig.standard()
                .with("console.reason.pattern", "OPS-[0-9]+")
                .with("console.reason.hint", "Name the ticket, such as OPS-12.")
                .start();
    }

    @AfterAll
    static void close() {
        rig.close();
    }

    @Test
    void anAuthMethodNeedsOneToo() {
        String path = "/sso/methods/" + Methods.jwt(rig);

        rig.api().call("DELETE", path, null).expect(422);
        rig.api().call("DELETE", path + "?reason=OPS-8", null).expect(204);
    }

    @Test
    void theFormSaysWhatIsWantedAndLosesNothing() {
        try (ConsolePage console = new ConsolePage(rig)) {
            console.open("/batches/new");
            console.awaitText("Required. Goes in the audit log. Name the ticket, such as OPS-12.");
            console.page().locator("#name").fill("by-form");
            console.tick("deploy").first().check();
            console.button("Preview").click();
            console.button("Create 1 token").click();
            console.awaitText("Give a reason for this change.");
            console.field("Reason").fill("because");
            console.button("Create 1 token").click();
            console.awaitText("This reason is not of the kind required.");
            assertThat(console.page().locator("#name")).hasValue("by-form");
            assertThat(rig.inNomad("by-form")).isEmpty();

            console.field("Reason").fill("New runner, OPS-7");
            console.button("Create 1 token").click();
            console.awaitDone();
            assertThat(rig.inNomad("by-form")).hasSize(1);
        }
    }

    @Test
    void aScriptNeedsOneTooButTheEndOfAnOverlapDoesNot() {
        Api api = rig.api();
        String old = rig.client("by-script", "readonly").path("AccessorID").asString();

        assertThat(api.call("DELETE", "/tokens/" + old, null)
                        .expect(422)
                        .json()
                        .at("/errors/0/field")
                        .asString())
                .isEqualTo("reason");
        api.call("PATCH", "/tokens/" + old, Map.of("name", "renamed", "reason", "OPS-"))
                .expect(422);
        String rotation = api.run(Map.of("rotate", List.of(old), "overlap", "1s", "reason", "OPS-8"))
                .path("id")
                .asString();
        api.post("/batches/" + rotation + "/rollback", null).expect(422);
        String replacement = api.secrets(rotation).get(0).path("accessorId").asString();

        await().untilAsserted(() -> assertThat(rig.inNomad("by-script")).containsExactly(replacement));
    }
}
