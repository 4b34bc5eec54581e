package dev.nomadacl.e2e;

import static java.util.Objects.requireNonNull;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One headless Chromium for all tests, and a fresh profile for each. */
public final class Browsers {
    private static @Nullable Browser chromium;

    private Browsers() {}

    /** The caller closes the page's context. */
    public static Page open(URI console) {
        return chromium()
                .newContext(new Browser.NewContextOptions()
                        .setBaseURL(console.toString())
                        .setIgnoreHTTPSErrors(true)
                        .setViewportSize(1360, 860))
                .newPage();
    }

    public static Page signedIn(URI console, String secret) {
        Page page = open(console);
        page.navigate("/login");
        signIn(page, secret);
        page.waitForURL(url -> !url.contains("/login"));
        return page;
    }

    public static void signIn(Page page, String secret) {
        page.getByLabel("Nomad token").fill(secret);
        page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Sign in"))
                .click();
    }

    /** What axe finds wrong with the page as it is now. */
    public static List<String> accessibilityFaults(Page page) {
        // The other mode opens a second page each time, for the sake of frames, which the console has none of.
        return new AxeBuilder(page)
                .setLegacyMode(true).analyze().getViolations().stream()
                        .flatMap(rule -> rule.getNodes().stream().map(node -> rule.getId() + ": " + node.getHtml()))
                        .toList();
    }

    private static synchronized Browser chromium() {
        if (chromium == null) {
            String binary = requireNonNull(
                    System.getenv("CHROMIUM_BIN"), "Set CHROMIUM_BIN to what scripts/get-browser prints");
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            chromium = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(Path.of(binary))
                            .setArgs(List.of("--disable-quic")));
        }
        return chromium;
    }
}
