package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.StringNode;

/**
 * Lets a test act on Nomad directly, sharing no code with the console's client. Every method but {@code call} throws
 * unless Nomad answers 200.
 */
public final class NomadAdmin {

    /** A body that is not JSON, such as Nomad's error text, is a string node. */
    public record Reply(int status, JsonNode body) {}

    private static final JsonMapper JSON = Json.MAPPER;

    // Shared, because idle connections count towards Nomad's limit of 100 for each address.
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final URI address;
    private final String secret;
    private final HttpClient http;

    public NomadAdmin(LocalNomad nomad) {
        this(nomad.address(), nomad.bootstrapSecret());
    }

    public NomadAdmin(URI address, String secret) {
        this(address, secret, HTTP);
    }

    NomadAdmin(URI address, String secret, HttpClient http) {
        this.http = http;
        this.address = address;
        this.secret = secret;
    }

    /** The same server, called with another token. */
    public NomadAdmin as(String otherSecret) {
        return new NomadAdmin(address, otherSecret, http);
    }

    public void createPolicy(String name, String rules) {
        expectOk("POST", "/v1/acl/policy/" + name, Map.of("Name", name, "Rules", rules));
    }

    /** Attached to the job {@code web} in the default namespace. */
    public void createWorkloadPolicy(String name, String description, String rules) {
        Map<String, String> job = Map.of("Namespace", "default", "JobID", "web");
        Map<String, ?> policy = Map.of("Name", name, "Description", description, "Rules", rules, "JobACL", job);
        assertThat(call("POST", "/v1/acl/policy/" + name, policy).status()).isEqualTo(200);
    }

    public JsonNode createRole(String name, String... policies) {
        var links =
                Arrays.stream(policies).map(policy -> Map.of("Name", policy)).toList();
        return expectOk("POST", "/v1/acl/role", Map.of("Name", name, "Policies", links));
    }

    public JsonNode createToken(Map<String, ?> body) {
        return expectOk("POST", "/v1/acl/token", body);
    }

    public void deleteToken(String accessor) {
        expectOk("DELETE", "/v1/acl/token/" + accessor, null);
    }

    /** Every token's stub, oldest first. */
    public List<JsonNode> tokens() {
        return expectOk("GET", "/v1/acl/tokens", null).valueStream().toList();
    }

    public JsonNode token(String accessor) {
        return expectOk("GET", "/v1/acl/token/" + accessor, null);
    }

    public JsonNode self(String tokenSecret) {
        return as(tokenSecret).expectOk("GET", "/v1/acl/token/self", null);
    }

    /** Sends {@code body} as JSON. A broken connection is an {@link UncheckedIOException}. */
    public Reply call(String method, String path, @Nullable Object body) {
        HttpResponse<String> response = send(HttpRequest.newBuilder(address.resolve(path))
                .header("X-Nomad-Token", secret)
                .timeout(Duration.ofSeconds(60))
                .method(method, BodyPublishers.ofString(body == null ? "" : JSON.writeValueAsString(body)))
                .build());
        boolean json = response.headers().firstValue("Content-Type").orElse("").startsWith("application/json");
        String text = response.body();
        return new Reply(response.statusCode(), json ? JSON.readTree(text) : StringNode.valueOf(text));
    }

    private JsonNode expectOk(String method, String path, @Nullable Object body) {
        Reply reply = call(method, path, body);
        if (reply.status() != 200) {
            throw new IllegalStateException(method + " " + path + " gave " + reply.status() + " " + reply.body());
        }
        return reply.body();
    }

    private HttpResponse<String> send(HttpRequest request) {
        try {
            return http.send(request, BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
