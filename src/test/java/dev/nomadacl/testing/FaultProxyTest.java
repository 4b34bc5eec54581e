package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class FaultProxyTest {

    @AutoClose
    private static final LocalNomad NOMAD = Nomads.standard();

    @AutoClose
    private final FaultProxy proxy = new FaultProxy(NOMAD.address());

    private final NomadAdmin direct = new NomadAdmin(NOMAD);
    private final NomadAdmin proxied = new NomadAdmin(proxy.address(), NOMAD.bootstrapSecret());
    private final String name = UUID.randomUUID().toString();
    private final Map<String, String> token = Map.of("Name", name, "Type", "management");

    @Test
    void passesRequestsAndLongRepliesOverOneConnection() {
        IntStream.range(0, 50).forEach(i -> proxied.createToken(token));

        assertThat(proxied.tokens()).isEqualTo(direct.tokens());
        assertThat(made()).isEqualTo(50);
        assertThat(proxy.count(Request::createsToken)).isEqualTo(50);
        assertThat(proxy.peakConnections()).isOne();
    }

    @Test
    void dropsTheReplyToAnAppliedRequest() throws IOException {
        try (Socket socket = createWith(Fault.dropReply())) {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(made()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 1"})
    void resets(boolean forwarded, int tokens) throws IOException {
        try (Socket socket = createWith(forwarded ? Fault.forwardThenReset() : Fault.reset())) {
            assertThatThrownBy(socket.getInputStream()::read).isInstanceOf(SocketException.class);
        }
        assertThat(made()).isEqualTo(tokens);
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 1"})
    void holdsUntilTheConnectionIsCut(boolean forwarded, int tokens) throws IOException {
        try (Socket socket = createWith(forwarded ? Fault.forwardThenHold() : Fault.hold())) {
            await().until(() -> proxy.count(Request::createsToken) == 1 && made() == tokens);
            assertThat(proxy.openConnections()).isOne();
            proxy.cutConnections();
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(made()).isEqualTo(tokens);
    }

    @Test
    void hangsUpBeforeALateRequestLands() throws IOException {
        try (Socket socket = createWith(Fault.landLate(Duration.ofHours(1)))) {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(proxy.lateRequests()).isOne();
        assertThat(made()).isZero();
    }

    @Test
    void landsALateRequest() {
        proxy.faults(request -> Fault.landLate(Duration.ofMillis(50)));

        assertThatThrownBy(() -> proxied.createToken(token)).isInstanceOf(UncheckedIOException.class);
        await().until(() -> proxy.lateRequests() == 0);
        assertThat(made()).isOne();
    }

    @Test
    void letsOtherRequestsOvertakeADelayedOne() {
        proxy.faults(request -> Fault.delay(request.createsToken() ? Duration.ofHours(1) : Duration.ofMillis(1)));
        var delayed = CompletableFuture.runAsync(() -> proxied.createToken(token));
        await().until(() -> proxy.count(Request::createsToken) == 1);

        assertThat(proxied.tokens()).isNotEmpty();
        assertThat(delayed).isNotDone();
        assertThat(made()).isZero();
        assertThat(proxy.peakConnections()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"false, 429, too many, 0", "false, 500, No cluster leader, 0", "true, 500, leadership lost, 1"})
    void answersInNomadsPlace(boolean forwarded, int status, String body, int tokens) {
        proxy.faults(request -> forwarded ? Fault.forwardThenAnswer(status, body) : Fault.answer(status, body));

        NomadAdmin.Reply reply = proxied.call("POST", "/v1/acl/token", token);

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.body().asString()).isEqualTo(body);
        assertThat(made()).isEqualTo(tokens);
    }

    @Test
    void rewritesTheBody() {
        proxy.faults(request -> Fault.rewrite(body -> body.replace(name, "größer")));

        assertThat(proxied.createToken(token).get("Name").asString()).isEqualTo("größer");
    }

    @Test
    void refusesConnectionsWhileDown() {
        proxied.tokens();
        proxy.down();
        assertThatThrownBy(proxied::tokens).hasCauseInstanceOf(ConnectException.class);

        proxy.up();
        proxied.createToken(token);
        assertThat(made()).isOne();
    }

    @Test
    void followsAChangedOrRestartedUpstream() {
        try (var other = Nomads.standard()) {
            proxied.tokens();
            proxy.upstream(other.address());
            proxied.as(other.bootstrapSecret()).createToken(token);
            other.restart();
            proxied.as(other.bootstrapSecret()).createToken(token);

            assertThat(new NomadAdmin(other).tokens()).hasSize(3);
            assertThat(proxy.peakConnections()).isOne();
        }
    }

    @ParameterizedTest
    @CsvSource({"1.9.7, true", "1.11.3, false"})
    void streamsEventsUntilSilenced(String version, boolean chunked) throws IOException {
        try (var nomad = LocalNomad.start(NomadBinaries.of(version))) {
            proxy.upstream(nomad.address());
            try (Socket socket = send("GET /v1/event/stream?topic=ACLToken", nomad, "")) {
                var stream = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                var head = stream.lines().takeWhile(line -> !line.isEmpty()).toList();
                assertThat(head.contains("Transfer-Encoding: chunked")).isEqualTo(chunked);
                new NomadAdmin(nomad).createToken(token);
                assertThat(stream.lines().anyMatch(line -> line.contains(name))).isTrue();

                proxy.silenceStreams();
                new NomadAdmin(nomad).createToken(Map.of("Name", "unheard", "Type", "management"));
                nomad.stop();
                socket.setSoTimeout(200);
                assertThatThrownBy(() -> assertThat(stream.lines().anyMatch(line -> line.contains("unheard")))
                                .isFalse())
                        .hasCauseInstanceOf(SocketTimeoutException.class);
            }
            await().until(() -> proxy.openConnections() == 0);
        }
    }

    private Socket createWith(Fault fault) throws IOException {
        proxy.faults(request -> fault);
        return send("POST /v1/acl/token", NOMAD, "{\"Name\":\"" + name + "\",\"Type\":\"management\"}");
    }

    /** A bare socket tells a close from a reset, which an HTTP client hides. The body goes out chunked. */
    private Socket send(String request, LocalNomad nomad, String body) throws IOException {
        String head = request + " HTTP/1.1\r\nHost: nomad\r\nTransfer-Encoding: chunked\r\nX-Nomad-Token: "
                + nomad.bootstrapSecret() + "\r\n\r\n";
        String chunk = body.isEmpty() ? "" : Integer.toHexString(body.length()) + "\r\n" + body + "\r\n";
        var socket =
                new Socket(InetAddress.getLoopbackAddress(), proxy.address().getPort());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write((head + chunk + "0\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    private long made() {
        return direct.tokens().stream()
                .filter(stub -> stub.get("Name").asString().equals(name))
                .count();
    }
}
