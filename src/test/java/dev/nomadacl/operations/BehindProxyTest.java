package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.http.server.reactive.MockServerHttpResponse;
import reactor.core.publisher.Mono;

/** Requests here are objects in memory: none of these addresses is ever dialled. */
class BehindProxyTest {
    private static final String PROXIES = "10.0.0.0/8, 192.0.2.1, fd00::/8";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.1.2.3     | 203.0.113.7                            | 203.0.113.7
            198.51.100.9 | 203.0.113.7                            | 198.51.100.9
            192.0.2.2    | 203.0.113.7                            | 192.0.2.2
            10.1.2.3     | 198.51.100.9, 203.0.113.7              | 203.0.113.7
            10.1.2.3     | 198.51.100.9, 203.0.113.7, 192.0.2.1   | 203.0.113.7
            10.1.2.3     | x"y, 203.0.113.7                       | 203.0.113.7
            10.1.2.3     | 203.0.113.7, unknown                   | 10.1.2.3
            10.1.2.3     | localhost                              | 10.1.2.3
            10.1.2.3     | 203.0.113.7:4711                       | 203.0.113.7
            fd00::1      | [2001:db8::7]:4711                     | 2001:db8:0:0:0:0:0:7
            fd00::1      | 2001:db8::7                            | 2001:db8:0:0:0:0:0:7
            """)
    void theClientIsTheFirstStrangerFromTheEnd(String peer, String forwardedFor, String client) {
        ServerHttpRequest seen = through(PROXIES, "", from(peer, "/").header("X-Forwarded-For", forwardedFor));

        assertThat(seen.getRemoteAddress().getAddress().getHostAddress()).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/8, ops.example:8443, https://ops.example:8443/tokens?q=a%2Bb%20c",
        "10.0.0.0/8, ops.example/path, https://inner:8080/tokens?q=a%2Bb%20c",
        "192.0.2.1, ops.example, http://inner:8080/tokens?q=a%2Bb%20c",
        "'', ops.example, http://inner:8080/tokens?q=a%2Bb%20c"
    })
    void schemeAndHostCountOnlyFromAConfiguredProxy(String proxies, String host, URI expected) {
        ServerHttpRequest seen = through(
                proxies,
                "",
                from("10.1.2.3", "/tokens?q=a%2Bb%20c")
                        .header("X-Forwarded-Proto", "https")
                        .header("X-Forwarded-Host", host));

        assertThat(seen.getURI()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "/acl/tokens, /tokens",
        "/tokens, /tokens",
        "/acl, /",
        "/acl/, /",
        "/, /",
        "/aclx, /aclx",
        "/acl/a%2Fb, /a%2Fb"
    })
    void theSubPathMayBeKeptOrStripped(String path, String within) {
        ServerHttpRequest seen = through("", "acl/", from("10.1.2.3", path));

        assertThat(seen.getPath().contextPath().value()).isEqualTo("/acl");
        assertThat(seen.getPath().pathWithinApplication().value()).isEqualTo(within);
    }

    @ParameterizedTest
    @CsvSource({
        "proxy.example, '', CONSOLE_TRUSTED_PROXIES",
        "10.0.0.0/33, '', CONSOLE_TRUSTED_PROXIES",
        "'', /a/../b, CONSOLE_BASE_PATH",
        "'', https://ops.example/acl, CONSOLE_BASE_PATH"
    })
    void aBadSettingIsNamed(String proxies, String basePath, String setting) {
        assertThatThrownBy(() -> new BehindProxy(proxies, basePath)).hasMessageContaining(setting);
    }

    @Test
    void noTemplateLinksPastTheSubPath() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/resources/templates"))) {
            for (Path template : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(template))
                        .as("%s", template)
                        .doesNotContainPattern("\\b(href|src|action|hx-get|hx-post)=[\"'|]+/");
            }
        }
    }

    private static MockServerHttpRequest.BaseBuilder<?> from(String peer, String path) {
        return MockServerHttpRequest.method(HttpMethod.GET, URI.create("http://inner:8080" + path))
                .remoteAddress(new InetSocketAddress(peer, 1));
    }

    private static ServerHttpRequest through(
            String proxies, String basePath, MockServerHttpRequest.BaseBuilder<?> request) {
        List<ServerHttpRequest> seen = new ArrayList<>();
        new BehindProxy(proxies, basePath)
                .apply((restated, response) -> Mono.fromRunnable(() -> seen.add(restated)))
                .handle(request.build(), new MockServerHttpResponse())
                .block();
        return seen.get(0);
    }
}
