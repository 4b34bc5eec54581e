package dev.nomadacl.e2e;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nomadacl.testing.Nginx;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Browser, HTTPS, nginx with the example in deploy/, the console under /acl, mutual TLS, Nomad. */
class BehindNginxTest {
    private static final String SERVER = """
            listen 127.0.0.1:%s ssl;
            ssl_certificate %s;
            ssl_certificate_key %s;
            location / { return 404; }
            %s
            """;

    @TempDir
    private static Path folder;

    private static Rig rig;
    private static Nginx nginx;
    private static URI front;

    @BeforeAll
    static void start() throws IOException {
        Pki pki = Pki.create(folder);
        rig = Rig.standard()
                .overMutualTls(pki)
                .with("console.base-path", "/acl")
                .with("console.trusted-proxies", "127.0.0.1")
                .start();
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            front = URI.create("https://127.0.0.1:" + free.getLocalPort() + "/acl");
        }
        String example = Files.readString(Path.of("deploy/nginx.conf"))
                .replace("http://127.0.0.1:8080", rig.console().address().toString());
        nginx = new Nginx(folder, SERVER.formatted(front.getPort(), pki.serverCertificate(), pki.serverKey(), example));
    }

    @AfterAll
    static void close() {
        nginx.close();
        rig.close();
    }

    @Test
    void theMainJobStaysUnderTheSubPath() throws IOException {
        MainJobTest.doTheMainJob(rig, front);

        assertThat(nginx.requests()).isNotEmpty().allMatch(request -> request.matches("([23]..|499) /acl/.*"));
    }

    @Test
    void everySectionOpensAndTheCookiesAreSecureAndKeptToTheSubPath() {
        try (ConsolePage console = new ConsolePage(Browsers.open(front))) {
            Page page = console.page();
            console.open("/acl");
            Browsers.signIn(page, rig.operatorSecret());
            page.waitForURL(front + "/");

            assertThat(page.context().cookies())
                    .hasSize(3)
                    .allMatch(cookie -> cookie.secure && cookie.path.matches("/acl/?"));
            for (Locator link : page.locator("nav[aria-label=Main] a").all()) {
                assertThat(page.navigate(link.getAttribute("href")).status()).isEqualTo(200);
                assertThat(page.locator("[href^='/'], [action^='/']").all())
                        .allMatch(each -> requireNonNullElse(each.getAttribute("href"), each.getAttribute("action"))
                                .startsWith("/acl/"));
            }
            console.button("Sign out").click();
            page.waitForURL(front + "/login");
        }
    }

    @Test
    void theLogNamesTheClientThatATrustedProxyReports() {
        String token = rig.client("forwarded", "readonly").path("AccessorID").asString();

        rig.api().with("X-Forwarded-For", "198.51.100.9, 203.0.113.7").call("DELETE", "/tokens/" + token, null);

        assertThat(rig.api().audit("action:token.revoke"))
                .isNotEmpty()
                .allMatch(event -> event.at("/actor/address").asString().equals("203.0.113.7"));
    }
}
