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

/** Each page has its {@link Looks} checked, with names that are as long as Nomad allows and cannot be hyphenated. */
class LooksTest {
    private static final Rig RIG = Rig.shared();
    private static final String LONG = "long".repeat(32);
    private static String batch = "";
    private static String token = "";
    private static String revoked = "";
    private static List<Cookie> session = List.of();

    @BeforeAll
    static void fill() {
        String rules = "namespace \"%s\" { policy = \"read\" }".formatted(LONG);
        RIG.api()
                .post("/policies", Map.of("name", LONG, "description", LONG, "rules", rules))
                .expect(201);
        RIG.api()
                .post("/roles", Map.of("name", LONG, "policies", List.of(LONG)))
                .expect(201);
        Map<String, Object> row = Map.of(
                "name",
                "<i>" + LONG + "{n}",
                "count",
                3,
                "policies",
                "readonly deploy " + LONG,
                "roles",
                LONG,
                "owner",
                LONG,
                "ttl",
                "1h");
        batch = RIG.api()
                .run(Map.of("create", List.of(row), "reason", LONG))
                .path("id")
                .asString();
        token = RIG.api().secrets(batch).get(0).path("accessorId").asString();
        revoked = RIG.api().secrets(batch).get(1).path("accessorId").asString();
        RIG.api().run(Map.of("revoke", List.of(revoked)));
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
                "/tokens?q=policy:LONG",
                "/tokens/REVOKED",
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
                "/policies/LONG",
                "/policies/_new",
                "/policies/LONG/delete",
                "/roles",
                "/roles/LONG",
                "/roles/_new",
                "/audit?q=batch:BATCH",
                "/access?ask=namespace:read-job&name=prod",
                "/tokens/TOKEN/access?ask=node:write",
                "/nowhere"
            })
    void isAccessibleAndFits(String path) {
        try (ConsolePage console = new ConsolePage(Browsers.open(RIG.console().address()))) {
            Page page = console.page();
            page.context().addCookies(session);
            console.open(path.replace("TOKEN", token)
                    .replace("REVOKED", revoked)
                    .replace("BATCH", batch)
                    .replace("LONG", LONG));
            assertThat(page.url()).as("still signed in").doesNotContain("/login?");
            Looks.check(page);
        }
    }
}
