package dev.nomadacl.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each page passes axe in light at desktop width and in dark at phone width, where it must not scroll sideways. */
class LooksTest {
    private static final Rig RIG = Rig.shared();
    private static String batch = "";
    private static String token = "";
    private static List<Cookie> session = List.of();

    @BeforeAll
    static void fill() {
        Map<String, Object> row = Map.of(
                "name", "<i>" + "long".repeat(40) + "{n}", "count", 3, "policies", "readonly deploy", "ttl", "1h");
        batch = RIG.api()
                .run(Map.of("create", List.of(row), "reason", "To look at"))
                .path("id")
                .asString();
        token = RIG.api().secrets(batch).get(0).path("accessorId").asString();
        try (ConsolePage console = new ConsolePage(RIG)) {
            session = console.page().context().cookies();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/login",
                "/tokens",
                "/tokens?q=nothing-like-it",
                "/tokens/TOKEN",
                "/tokens/lookup",
                "/tokens/bulk?do=edit&accessor=TOKEN",
                "/tokens/bulk?do=rotate&all=true",
                "/tokens/bulk?do=revoke&accessor=TOKEN",
                "/batches",
                "/batches/new",
                "/batches/BATCH",
                "/batches/BATCH/rollback",
                "/",
                "/findings/management-forever",
                "/policies",
                "/policies/readonly",
                "/policies/_new",
                "/policies/readonly/delete",
                "/roles",
                "/roles/_new",
                "/access?ask=namespace:read-job&name=prod",
                "/tokens/TOKEN/access?ask=node:write",
                "/nowhere"
            })
    void isAccessibleAndFits(String path) {
        try (ConsolePage console = new ConsolePage(Browsers.open(RIG.console().address()))) {
            Page page = console.page();
            page.context().addCookies(session);
            console.open(path.replace("TOKEN", token).replace("BATCH", batch));
            assertThat(page.url()).as("still signed in").doesNotContain("/login?");
            Looks.check(page);
        }
    }
}
