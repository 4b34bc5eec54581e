package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulkFormTest {
    private final Rig rig = Rig.shared();
    private final ConsolePage console = new ConsolePage(rig);
    private final String stem = Rig.unique("form");

    @BeforeEach
    void openTheForm() {
        console.open("/batches/new");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void faultsShowTogetherOnceEachAndNothingTypedIsLost() {
        String names = stem + "-a\n\n" + "x".repeat(300) + "\n<b>" + stem + "</b>";
        console.tick("List of names").check();
        console.field("Names").fill(names);
        console.field("Lifetime").fill("7d");
        console.button("Preview").click();
        assertThat(console.page().locator(".faults li"))
                .containsText(new String[] {"needs a policy or a role", "maximum of 24 hours", "Line 3"});
        assertThat(console.page().locator(".faults li")).hasCount(3);
        assertThat(console.field("Names")).hasValue(names);
        assertThat(Browsers.accessibilityFaults(console.page())).isEmpty();

        console.field("Names").fill("<b>" + stem + "</b> {n}");
        console.tick("readonly").check();
        console.button("1h").click();
        console.button("Preview").click();
        console.button("Create 1 token").click();
        console.awaitDone();
        assertThat(console.link("<b>" + stem + "</b> {n}")).isVisible();
    }

    @Test
    void aManagementTokenNeedsTypingAndItsSecretCanBeCopied() {
        console.page().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        console.page().locator("#name").fill(stem);
        console.tick("Management").check();
        console.button("Preview").click();
        console.confirmation().fill("yes");
        console.button("Create 1 token").click();
        console.awaitText("Type “management” to confirm.");
        assertThat(rig.inNomad(stem)).isEmpty();
        Agreement.eventually(() ->
                assertThat(rig.api().audit("action:batch.start outcome:denied")).isNotEmpty());

        console.confirmation().fill("management");
        console.button("Create 1 token").click();
        console.button("Show the secret").click();
        console.button("Copy the secret").click();
        console.awaitText("Copied");
        String secret = (String) console.page().evaluate("navigator.clipboard.readText()");
        assertThat(rig.admin().self(secret).path("Name").asString()).isEqualTo(stem);
        assertThat(console.page()
                        .evaluate("JSON.stringify([localStorage, sessionStorage])")
                        .toString())
                .doesNotContain(secret);
    }

    @Test
    void whatWasTypedOutlivesTheSession() {
        console.page().locator("#name").fill(stem);
        console.tick("readonly").check();
        console.page().context().clearCookies(new BrowserContext.ClearCookiesOptions().setName("CONSOLE_SESSION"));
        console.button("Preview").click();
        assertThat(console.page().getByText("You have been signed out")).isVisible();

        Page otherTab = console.page().context().newPage();
        otherTab.navigate("/login");
        Browsers.signIn(otherTab, rig.operatorSecret());
        otherTab.waitForURL(url -> !url.contains("/login"));
        console.button("Preview").click();
        assertThat(console.button("Create 1 token")).isVisible();
    }

    @Test
    void aPreviewGoesWhenTheFormChanges() {
        console.page().locator("#name").fill(stem);
        console.tick("readonly").check();
        console.button("Preview").click();
        assertThat(console.button("Create 1 token")).isVisible();
        console.field("Count").fill("2");
        assertThat(console.button("Create 1 token")).isHidden();
    }

    @Test
    void theFormFillsAFilesGapsButNeverWithManagementOrNever() {
        console.tick("readonly").check();
        console.tick("Management").check();
        console.button("Never").click();
        console.tick("File").check();
        String file = "Name;Policies;TTL\n" + stem + "-a;deploy;2h\n" + stem + "-b;;\n";
        console.field("CSV").setInputFiles(new FilePayload("tokens.csv", "text/csv", file.getBytes(UTF_8)));
        console.button("Preview").click();
        assertThat(console.page().locator(".faults li")).containsText(new String[] {"Line 3"});

        console.button("1h").click();
        console.button("Preview").click();
        console.button("Create 2 tokens").click();
        console.awaitDone();
        assertThat(rig.api()
                        .tokens(stem)
                        .path("items")
                        .valueStream()
                        .map(token -> token.path("type").asString() + " "
                                + token.at("/policies/0").asString() + " "
                                + token.path("ttl").asString()))
                .containsExactlyInAnyOrder("client deploy 2h", "client readonly 1h");

        console.link("Roll back").click();
        console.button("Revoke 2 tokens").click();
        console.awaitDone();
        assertThat(rig.inNomad(stem)).isEmpty();
    }

    @Test
    void aFileThatWasCorrectedOnDiskIsAskedForAgain(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("tokens.csv"), "name,policies,ttl\n" + stem + ",deplyo,1h\n");
        console.tick("File").check();
        console.field("CSV").setInputFiles(file);
        console.button("Preview").click();
        console.awaitText("Line 2");

        Files.writeString(file, "name,policies,ttl\n" + stem + ",deploy,1h\n");
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(10)));
        console.button("Preview").click();
        assertThat(console.page().locator("#notice")).containsText("The file has changed since you chose it.");

        console.field("CSV").setInputFiles(file);
        console.button("Preview").click();
        assertThat(console.button("Create 1 token")).isVisible();
        console.excuseFailedSend();
    }

    @Test
    void aFileThatIsTooLargeIsRefusedByName() {
        console.tick("File").check();
        console.field("CSV").setInputFiles(new FilePayload("huge.csv", "text/csv", new byte[12 << 20]));
        console.button("Preview").click();
        console.awaitText("10 MB at most");
    }
}
