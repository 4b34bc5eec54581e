package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nomadacl.testing.Rig;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PolicyPagesTest {
    private static final String READ = "namespace \"prod\" {\n  policy = \"read\"\n}\n";

    private final Rig rig = Rig.shared();
    private final ConsolePage console = new ConsolePage(rig);
    private final Page page = console.page();
    private final Locator rules = page.locator("#rules");
    private final String name = Rig.unique("page");

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void aPolicyIsBuiltLintedPreviewedAndSaved() {
        rig.client(name + "-waiting", name);
        console.open("/policies/_new");
        console.field("Name").fill(name);
        rules.fill("namespace \"<b>\" {\n  polcy = \"read\"\n}");
        assertThat(page.locator("#lint-result")).containsText("Line 2:3");
        assertThat(page.locator(".editor [data-severity]")).hasCount(2);
        console.button("Preview").click();
        console.button("Save policy").click();
        console.awaitText("Nomad refused it");
        assertThat(rules).hasValue(Pattern.compile("polcy"));

        page.getByPlaceholder("prod or team-*").fill("prod");
        console.field("Level").selectOption("read");
        console.button("Add a variable path").click();
        console.field("Variable path").fill("db/*");
        page.locator("[data-path]").getByLabel("destroy").check();
        assertThat(page.locator("#build-result pre")).containsText("destroy");
        console.button("Replace the rules").click();
        console.awaitText("Lint finds nothing wrong.");
        console.button("Preview").click();
        assertThat(page.locator(".groups")).containsText(name + "-waiting");
        assertThat(page.locator(".effect")).containsText(new String[] {"read-job", "destroy"});
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        console.button("Save policy").click();
        assertThat(page.locator(".matrix")).containsText("db/*");
        assertThat(stored().path("Rules").asString()).contains("path \"db/*\"");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
    }

    @Test
    void rowsThatWereNeverAddedDoNotMakeAnEmptyPolicy() {
        console.open("/policies/_new");
        page.locator("#proposal [name=name]").fill(name);
        page.getByPlaceholder("prod or team-*").fill("prod");
        console.field("Level").selectOption("read");
        assertThat(page.locator("#build-result pre")).containsText("read");
        console.button("Preview").click();
        console.button("Save policy").click();
        assertThat(page.locator(".matrix")).containsText("read-job");
        assertThat(stored().path("Rules").asString()).contains("namespace \"prod\"");
    }

    @Test
    void anEditThatWasOvertakenKeepsItsTextAndCanBeUndone() {
        rig.admin().createPolicy(name, READ);
        console.open("/policies/" + name + "/edit");
        rules.fill(READ.replace("read", "write"));
        console.button("Preview").click();
        console.button("Save policy").waitFor();
        rig.admin().createPolicy(name, READ.replace("prod", "theirs"));

        console.button("Save policy").click();
        console.awaitText("Someone else changed this policy meanwhile");
        assertThat(stored().path("Rules").asString()).contains("theirs");
        console.button("Preview").click();
        assertThat(page.locator("#preview-result")).containsText("theirs");
        console.button("Replace their change").click();

        console.link("Compare and restore").first().click();
        assertThat(stored().path("Rules").asString()).contains("write");
        console.button("Save policy").click();
        console.link("Edit").waitFor();
        assertThat(stored().path("Rules").asString()).isEqualTo(READ.replace("prod", "theirs"));
    }

    @Test
    void whatABrowserWouldAlterIsKeptWhenLeftAlone() {
        String odd = "\n" + READ.replace("\n", "\r\n");
        rig.admin().createWorkloadPolicy(name, "Two\nlines ", odd);
        console.open("/policies/" + name + "/edit");
        console.button("Preview").click();
        console.awaitText("Nothing has changed.");

        console.field("Group").fill("front");
        console.button("Preview").click();
        console.button("Save policy").click();
        console.awaitText("namespace default, job web, group front");
        assertThat(stored().path("Rules").asString()).isEqualTo(odd);
        assertThat(stored().path("Description").asString()).isEqualTo("Two\nlines ");
    }

    @Test
    void aDraftOutlivesItsSession() {
        console.open("/policies/_new");
        console.awaitText("Lint finds nothing wrong.");
        page.context().clearCookies(new BrowserContext.ClearCookiesOptions().setName("CONSOLE_SESSION"));

        console.button("deployer").click();

        assertThat(page.locator("#notice")).containsText("You have been signed out");
        assertThat(rules).hasValue(Pattern.compile("submit-job"));
    }

    @Test
    void aRoleIsMadeAskedAboutAndDeleted() {
        console.open("/roles/_new");
        console.field("Name").fill(name);
        console.tick("readonly").check();
        console.button("Preview").click();
        console.button("Save role").click();
        console.button("Check").click();
        console.awaitText("The smallest rule that would allow it");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        console.link("Delete").click();
        console.button("Delete role").click();
        page.waitForURL("**/roles");
        assertThat(rig.admin().call("GET", "/v1/acl/role/name/" + name, null).status())
                .isEqualTo(404);
    }

    @Test
    void whoCanLeadsToTheTokenListAndThePreviewShowsAccess() {
        rig.admin().createPolicy(name, "host_volume \"" + name + "\" { policy = \"read\" }");
        rig.client(name, name);
        console.open("/access");
        console.field("Action").selectOption("host_volume:mount-readonly");
        console.field("Namespace").fill(name);
        console.button("Find out").click();
        console.link("Show in the token list").click();
        assertThat(console.search()).hasValue("can:host_volume:mount-readonly:" + name);

        console.open("/batches/new");
        page.locator("#name").fill(name);
        console.tick(name).check();
        console.button("Preview").click();
        assertThat(page.locator("#preview-result .matrix")).containsText("mount-readonly");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
    }

    @Test
    void aHolderSeesItsOwnAccessAndNoLinkThatItCannotFollow() {
        try (ConsolePage holder = new ConsolePage(Browsers.signedIn(
                rig.console().address(),
                rig.client(name, "deploy").path("SecretID").asString()))) {
            holder.button("Check").click();
            holder.awaitText("Yes.");
            assertThat(holder.page().locator("a[href*=policies]")).hasCount(0);
        }
    }

    @Test
    void aFindingIsAcceptedAndReopened() {
        rig.admin().createPolicy(name, "namespace \"a\" { polcy = \"read\" }");
        console.open("/findings/policy-lint");
        console.tick("Select " + name).check();
        console.field("Reason").fill("Mended next week");
        console.button("Accept selected").click();
        Locator accepted = console.rows().filter(new Locator.FilterOptions().setHasText("Mended next week"));
        assertThat(accepted).containsText(name);
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        accepted.getByText("Reopen").click();
        assertThat(console.tick("Select " + name)).isVisible();
    }

    private JsonNode stored() {
        return rig.admin().call("GET", "/v1/acl/policy/" + name, null).body();
    }
}
