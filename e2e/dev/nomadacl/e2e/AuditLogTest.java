package dev.nomadacl.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.web.server.session.DefaultWebSessionManager;
import org.springframework.web.server.session.WebSessionStore;

class AuditLogTest {
    private final Rig rig = Rig.shared();
    private final ConsolePage console = new ConsolePage(rig);
    private final Page page = console.page();
    private final Locator rows = page.locator("#results > .table-wrap > table > tbody > tr");
    private final String name = Rig.unique("audited");

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void aBatchIsOneLineThatOpensAndPages() {
        rig.api().run(Events.tokens(name + "-{n}", 60));
        console.open("/audit");
        console.field("Search the audit log").fill(name);

        assertThat(page).hasURL(Pattern.compile("q=" + name));
        assertThat(rows).hasCount(1);
        rows.getByText("Create 60 tokens").click();
        assertThat(page.locator(".opened tbody tr")).hasCount(50);
        assertThat(page).hasURL(Pattern.compile("q=" + name + "$"));
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        console.link("All 60 events").click();
        console.link("Older").click();
        assertThat(rows).hasCount(10);
    }

    @Test
    void menusAndBarsNarrowTheSearchThatIsExported() throws IOException {
        rig.api().run(Events.tokens(name, 2));
        console.open("/audit?q=" + name);
        page.locator("summary").getByText("Actor").click();
        console.link("operator").click();
        page.locator(".chart a").last().click();

        assertThat(console.field("Search the audit log"))
                .hasValue(Pattern.compile(name + " actor:operator time:\\S+Z\\.\\.\\S+Z"));
        page.locator("summary").getByText("Export").click();
        Path file = page.waitForDownload(() -> console.link("OCSF").click()).path();
        assertThat(Files.readAllLines(file))
                .hasSize(rows.count())
                .isNotEmpty()
                .allMatch(line -> line.contains("\"type_uid\":300401"));
    }

    @Test
    void theLiveTailBringsAPolicyChangeWhichShowsAsADiff() {
        console.open("/audit?q=target:" + name);
        console.link("Live tail").click();
        rig.admin().createPolicy(name, "node {\n  policy = \"read\"\n}");
        assertThat(rows).hasCount(1);
        rig.admin().createPolicy(name, "node {\n  policy = \"write\"\n}");
        console.link("policy.update").click();

        assertThat(page.locator("del")).hasText("policy = \"read\"");
        assertThat(page.locator("ins")).hasText("policy = \"write\"");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
    }

    @Test
    void anOpenLiveTailLetsItsSessionIdleOut() {
        console.open("/audit?live=true");
        page.waitForResponse("**/audit/news*", () -> {});
        String id = page.context().cookies().stream()
                .filter(cookie -> cookie.name.equals("CONSOLE_SESSION"))
                .findFirst()
                .orElseThrow()
                .value;
        WebSessionStore sessions =
                rig.console().bean(DefaultWebSessionManager.class).getSessionStore();
        sessions.retrieveSession(id).block().setMaxIdleTime(Duration.ofSeconds(3));

        // The log keeps growing, so the page both asks for news and fetches the list.
        page.onResponse(reply -> {
            if (reply.url().contains("/audit/news")) {
                rig.client(name, "readonly");
            }
        });
        page.waitForURL(url -> url.contains("/login?next="));
    }

    @Test
    void aPastedSecretStaysOutOfLinksAndTheAddressBar() {
        String secret = rig.operatorSecret();
        for (String q : List.of(secret, "-" + secret, "outcome:" + secret)) {
            console.open("/audit");
            console.field("Search the audit log").fill(q);

            assertThat(page).hasURL(Pattern.compile("masked"));
            assertThat(page.url() + page.content()).doesNotContain(secret);
        }
    }

    @Test
    void errorsAsOfAndVerifyWork() {
        Events.write(
                rig.console(),
                2,
                n -> Entry.of("nomad.error", Outcome.FAILURE, Attribution.CONSOLE)
                        .failing(new Failure(500, "GET", "/v1/acl/tokens", name)));
        console.open("/audit/errors");
        assertThat(page.locator("tr", new Page.LocatorOptions().setHasText(name))
                        .locator(".number"))
                .hasText("2");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        console.link("As of").click();
        console.field("Moment").fill(Instant.now().toString());
        console.button("Show tokens").click();
        assertThat(page.locator(".count")).containsText("tokens as of");
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();

        console.link("Verify").click();
        console.button("Verify now").click();
        assertThat(page.getByText("The log is whole.")).isVisible();
        assertThat(Browsers.accessibilityFaults(page)).isEmpty();
    }
}
