package dev.nomadacl.sandbox;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** The few questions that starting a server needs answered. A server that cannot be reached answers no. */
record AgentApi(Ports ports, String secret) {

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    URI address() {
        return URI.create("http://" + Ports.HOST + ":" + ports.http());
    }

    boolean bootstrap() {
        String body = "{\"BootstrapSecret\":\"" + secret + "\"}";
        String reply = send(request("/v1/acl/bootstrap").POST(BodyPublishers.ofString(body)));
        // "Already done" follows an attempt of ours whose reply was lost.
        return reply.contains(secret) || reply.contains("bootstrap already done");
    }

    /** Namespaces are read from the leader, with ACLs on or off, and the default one is always there. */
    boolean isServing() {
        return send(request("/v1/namespaces").header("X-Nomad-Token", secret)).contains("\"default\"");
    }

    /** Whether this server's own copy of the state has the bootstrap token yet. */
    boolean knowsSecret() {
        return send(request("/v1/acl/token/self?stale").header("X-Nomad-Token", secret))
                .contains(secret);
    }

    boolean isLeader() {
        return send(request("/v1/status/leader?stale")).contains(":" + ports.rpc() + '"');
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address().resolve(path)).timeout(Duration.ofSeconds(10));
    }

    private static String send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), BodyHandlers.ofString()).body();
        } catch (IOException unreachable) {
            return "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for Nomad.", e);
        }
    }

    @Override
    public String toString() {
        return address().toString();
    }
}
