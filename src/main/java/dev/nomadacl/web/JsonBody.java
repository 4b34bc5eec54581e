package dev.nomadacl.web;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Json;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** A JSON object from a request. A field that is unknown or of the wrong kind is refused, never ignored. */
public final class JsonBody {
    private static final ObjectReader STRICT = Json.REQUESTS.with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    private final JsonNode object;

    private JsonBody(JsonNode object) {
        this.object = object;
    }

    public static Mono<JsonBody> of(ServerWebExchange exchange) {
        return Bodies.of(exchange)
                .map(body -> tryParse(body)
                        .orElseThrow(
                                () -> new BadInput("body", "The body must be one JSON object, with each field once.")));
    }

    public static Optional<JsonBody> tryParse(byte[] body) {
        try {
            return Optional.of(STRICT.readTree(body)).filter(JsonNode::isObject).map(JsonBody::new);
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }

    public JsonBody only(String... fields) {
        BadInput.refuseOthers(object.propertyNames(), List.of(fields));
        return this;
    }

    public boolean has(String field) {
        return object.has(field);
    }

    public JsonNode node(String field) {
        return object.path(field);
    }

    /** An empty one if it is absent. */
    public JsonBody object(String field) {
        if (has(field) && !node(field).isObject()) {
            throw new BadInput(field, "Give " + field + " as an object.");
        }
        return new JsonBody(has(field) ? node(field) : Json.MAPPER.createObjectNode());
    }

    /** Null if it is absent, and empty if it is null. */
    public @Nullable String optionalText(String field) {
        JsonNode value = node(field);
        if (value.isMissingNode()) {
            return null;
        }
        if (!value.isString() && !value.isNull()) {
            throw new BadInput(field, "Give " + field + " as a string.");
        }
        return value.isNull() ? "" : value.asString();
    }

    public String text(String field) {
        return requireNonNullElse(optionalText(field), "");
    }

    /** For what the address may also give: an empty field does not hide that. */
    public String textOr(String field, Form query) {
        return text(field).isEmpty() ? query.text(field) : text(field);
    }

    public boolean flag(String field) {
        if (object.hasNonNull(field) && !node(field).isBoolean()) {
            throw new BadInput(field, "Give " + field + " as true or false.");
        }
        return node(field).asBoolean(false);
    }

    /** Null if it is absent. */
    public @Nullable Boolean optionalFlag(String field) {
        return has(field) ? flag(field) : null;
    }

    /** An array of strings, or one string of words. Null if it is absent. */
    public @Nullable List<String> optionalList(String field) {
        JsonNode value = node(field);
        if ((!value.isArray() && !value.isString() && object.hasNonNull(field))
                || value.valueStream().anyMatch(element -> !element.isString())) {
            throw new BadInput(field, "Give " + field + " as an array of strings.");
        }
        if (value.isString()) {
            return Words.list(value.asString());
        }
        return value.isMissingNode()
                ? null
                : value.valueStream().map(JsonNode::asString).toList();
    }

    public List<String> list(String field) {
        return requireNonNullElse(optionalList(field), List.of());
    }
}
