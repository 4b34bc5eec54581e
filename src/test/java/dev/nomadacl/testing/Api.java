package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The console's JSON API, as a script would call it. Paths are below {@code /api/v1}. */
public final class Api {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public record Reply(int status, String text, HttpHeaders headers) {
        public JsonNode json() {
            return Json.MAPPER.readTree(text);
        }

        public List<JsonNode> lines() {
            return text.lines().map(Json.MAPPER::readTree).toList();
        }

        public Reply expect(int wanted) {
            assertThat(status).as(text).isEqualTo(wanted);
            return this;
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    private final Supplier<URI> console;
    private final Map<String, String> headers;

    /** The address is asked for at each call, since a restarted console has another. */
    public Api(Supplier<URI> console, String secret) {
        this(console, Map.of("X-Nomad-Token", secret));
    }

    private Api(Supplier<URI> console, Map<String, String> headers) {
        this.console = console;
        this.headers = headers;
    }

    public Api as(String secret) {
        return new Api(console, secret);
    }

    public Api anonymous() {
        return new Api(console, Map.<String, String>of());
    }

    public Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(console, more);
    }

    public static String encode(String parameter) {
        return URLEncoder.encode(parameter, UTF_8);
    }

    public Reply get(String path) {
        return call("GET", path, null);
    }

    public Reply post(String path, @Nullable Object body) {
        return call("POST", path, body);
    }

    /** A string or bytes are sent as they are, and anything else as JSON. */
    public Reply call(String method, String path, @Nullable Object body) {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : (body instanceof String text ? text : body == null ? "" : Json.write(body)).getBytes(UTF_8);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(console.get() + "/api/v1" + path))
                .timeout(Duration.ofMinutes(2))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        headers.forEach(request::setHeader);
        return send(HTTP, request);
    }

    static Reply send(HttpClient http, HttpRequest.Builder request) {
        try {
            HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(reply.statusCode(), reply.body(), reply.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Gives the new batch's id. */
    public String start(Object request) {
        return post("/batches", request).expect(202).json().path("id").asString();
    }

    public JsonNode batch(String id) {
        return get("/batches/" + id).expect(200).json();
    }

    public JsonNode awaitEnd(String id) {
        return await().atMost(Duration.ofMinutes(3))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> batch(id), batch -> !batch.path("state").asString().equals("running"));
    }

    public JsonNode run(Object request) {
        return awaitEnd(start(request));
    }

    /** Creates from one row, and gives the rows of the secrets. */
    public List<JsonNode> create(Map<String, ?> row) {
        return secrets(run(Map.of("create", List.of(row))).path("id").asString());
    }

    public List<JsonNode> secrets(String batchId) {
        return post("/batches/" + batchId + "/secrets?format=jsonl", null)
                .expect(200)
                .lines();
    }

    public JsonNode tokens(String q) {
        return get("/tokens?limit=10000&q=" + encode(q)).expect(200).json();
    }

    public List<JsonNode> audit(String q) {
        return get("/audit/export?format=jsonl&q=" + encode(q)).expect(200).lines();
    }
}
