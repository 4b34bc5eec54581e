package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.nomadacl.testing.LocalValkey;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Provider;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Under a sub-path and with sessions in Valkey, which are the harder case for the way back from a provider. */
class SingleSignOnTest {
    private static Provider provider;
    private static LocalValkey valkey;
    private static Rig rig;
    private static URI address;

    @BeforeAll
    static void start() {
        provider = new Provider();
        valkey = new LocalValkey();
        rig = Rig.standard()
                .with("console.base-path", "/acl")
                .with("spring.data.redis.url", valkey.url())
                .start();
        rig.admin().createRole("developer", "readonly", "deploy");
        address = rig.console().address();
    }

    @AfterAll
    static void stop() {
        rig.close();
        valkey.close();
        provider.close();
    }

    @Test
    void anOperatorSetsItUpAndAPersonSignsInThroughIt() throws IOException {
        try (ConsolePage console = new ConsolePage(rig)) {
            createMethod(console);
            addRule(console);
        }
        try (ConsolePage console = new ConsolePage(Browsers.open(address))) {
            console.open("/acl/roles?q=dev");
            logIn(console, "guests");
            console.awaitText("no binding rule gives you");
            Looks.check(console.page());
            logIn(console, "admins");

            console.page().waitForURL("**/acl/roles?q=dev");
            assertThat(console.page().getByRole(AriaRole.BANNER)).containsText("OIDC-user@example.com");
        }
        assertThat(valkey.everythingWritten()).doesNotContain("marker-secret");
    }

    @Test
    void everyPageIsAccessibleAndFits() {
        String method = Methods.jwt(rig);
        String rule = Methods.bind(rig, method, "developers in list.groups", "role", "developer");
        Methods.bind(rig, method, "value.email matches `" + "long".repeat(30) + "`", "role", "gone");
        Methods.bind(rig, method, "value.team is not empty", "policy", "${value.email}");
        String deleted = Methods.jwt(rig);
        Methods.bind(rig, deleted, "", "management", "");
        rig.api().call("DELETE", "/sso/methods/" + deleted, null).expect(204);

        try (ConsolePage console = new ConsolePage(rig)) {
            for (String path : List.of(
                    "/sso",
                    "/sso/methods/_new?type=JWT",
                    "/sso/methods/" + method + "/delete",
                    "/sso/rules/" + rule,
                    "/findings/management-for-everyone")) {
                console.open("/acl" + path);
                Looks.check(console.page());
            }
            console.open("/acl/sso/rules/" + rule + "/edit");
            console.field("Selector").fill("");
            console.button("Preview").click();
            console.awaitText("Give a selector");
        }
    }

    private static void createMethod(ConsolePage console) {
        console.link("SSO").click();
        console.link("Create OIDC method").click();
        console.field("Name").fill("work");
        console.field("Discovery URL").fill(provider.issuer());
        console.field("Client ID").fill("nomad");
        console.field("Client secret").fill("marker-secret");
        console.button("Preview").click();
        console.button("Save auth method").waitFor();
        console.button("Save auth method").click();
        console.awaitText("No rule, so every login is refused");
        console.link("Edit").click();
        console.button("Preview").click();
        console.awaitText("Nothing has changed");
        console.field("Scopes").fill("email\ngroups");
        console.button("Preview").click();
        console.awaitText("Enter the client secret again");
        Looks.check(console.page());
        console.link("work").click();
        Looks.check(console.page());
    }

    private static void addRule(ConsolePage console) {
        console.link("Add rule to work").click();
        console.field("Selector").fill("\"admins\" in list.groups");
        console.tick("Management").check();
        console.button("Preview").click();
        console.button("Save binding rule").waitFor();
        Looks.check(console.page());
        console.button("Save binding rule").click();
        console.awaitText("Binding rule of work");
    }

    private static void logIn(ConsolePage console, String group) {
        console.button("Continue with work").click();
        console.field("User").fill("user");
        console.field("Claims").fill(Provider.claims("user", group));
        console.button("Log in").click();
    }
}
