package dev.nomadacl.nomad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.resolver.DefaultNameResolver;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.env.MockEnvironment;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** Against a stand-in for the gateways that can be in front of Nomad. */
class NomadHttpTest {

    private static final Secret SECRET = new Secret(UUID.randomUUID().toString());
    private static final TokenSpec SPEC = new TokenSpec("any", true, List.of(), List.of(), null, null);

    private final List<Map<String, String>> received = new CopyOnWriteArrayList<>();
    private final List<FailedCall> reported = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile String body = "";

    @AutoClose("disposeNow")
    private final DisposableServer gateway = HttpServer.create()
            .host("127.0.0.1")
            .port(0)
            .handle((request, response) -> {
                received.add(Map.of(
                        "uri", request.uri(),
                        "token", request.requestHeaders().get("X-Nomad-Token"),
                        "basic", request.requestHeaders().get("Authorization")));
                if (status == 0) {
                    return response.withConnection(connection -> {
                                var unused = connection.channel().close();
                            })
                            .neverComplete();
                }
                return response.status(status)
                        .header("Location", "/elsewhere")
                        .header("Content-Type", "application/json")
                        .sendString(Mono.just(body));
            })
            .bindNow();

    @AutoClose
    private final NomadHttp http = new NomadHttp(
            NomadSettings.from(new MockEnvironment()
                    .withProperty("NOMAD_ADDR", "http://127.0.0.1:" + gateway.port() + "/nomad/")
                    .withProperty("NOMAD_TOKEN", SECRET.reveal())
                    .withProperty("NOMAD_REGION", "far east")
                    .withProperty("NOMAD_HTTP_AUTH", "user:pass:word")),
            reported::add);

    @Test
    void sendsTokenBasicAuthAndRegionButFollowsNoRedirect() {
        status = 307;

        assertThat(failureOf(new NomadReads(http).object(Kind.POLICY, "a/b")).nomadStatus())
                .isEqualTo(307);

        assertThat(received)
                .containsExactly(Map.of(
                        "uri",
                        "/nomad/v1/acl/policy/a%2Fb?region=far%20east",
                        "token",
                        SECRET.reveal(),
                        "basic",
                        "Basic " + Base64.getEncoder().encodeToString("user:pass:word".getBytes(UTF_8))));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 429, 502})
    void retriesReadsButNeverWrites(int failing) {
        status = failing;

        failureOf(new NomadWrites(http).createToken(SPEC, SECRET));
        failureOf(new NomadWrites(http).delete(Kind.TOKEN, "a", SECRET));
        assertThat(received).hasSize(2);

        failureOf(new NomadReads(http).index(Kind.TOKEN));
        assertThat(received).hasSize(5);
        assertThat(reported).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[]", "<html>marker"})
    void takesNoOther200ForNomadsAnswer(String reply) {
        body = reply;

        assertThat(List.of(
                        failureOf(new NomadWrites(http).createToken(SPEC, SECRET)),
                        failureOf(new NomadWrites(http).delete(Kind.TOKEN, "a", SECRET)),
                        failureOf(new NomadReads(http).tokens(token -> true))))
                .allMatch(failure ->
                        failure.mayHaveApplied() && !failure.getMessage().contains("marker"));
    }

    @Test
    void knowsThatARefusedConnectionAppliedNothing() {
        gateway.disposeNow();

        assertThat(failureOf(new NomadWrites(http).createToken(SPEC, SECRET)).why())
                .isEqualTo(NomadException.Cause.NO_CONNECTION);
    }

    @Test
    void takesNoGateways404ForATokenThatIsGone() {
        status = 404;
        body = "404 page not found";

        assertThat(failureOf(new NomadWrites(http).delete(Kind.TOKEN, "a", SECRET))
                        .why())
                .isEqualTo(NomadException.Cause.REJECTED);
    }

    @Test
    void triesTheNextAddressOfANameWhenOneRefuses() throws UnknownHostException {
        List<InetAddress> addresses =
                List.of(InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), InetAddress.getLoopbackAddress());
        NomadSettings settings = NomadSettings.of(URI.create("http://servers.test:" + gateway.port()), SECRET);
        FullHttpRequest request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
        request.headers()
                .set("Host", "servers.test")
                .set("X-Nomad-Token", "any")
                .set("Authorization", "any");

        try (Connections connections = new Connections(settings, loop -> new DefaultNameResolver(loop) {
            @Override
            protected void doResolveAll(String name, Promise<List<InetAddress>> all) {
                var unused = all.setSuccess(addresses);
            }
        })) {
            assertThat(connections
                            .send(() -> request, Duration.ofSeconds(10), null)
                            .map(Reply::status)
                            .block())
                    .isEqualTo(200);
        }
        assertThat(received).hasSize(1);
    }

    private static NomadException failureOf(Mono<?> call) {
        return requireNonNull(catchThrowableOfType(NomadException.class, call::block), "The call succeeded");
    }
}
