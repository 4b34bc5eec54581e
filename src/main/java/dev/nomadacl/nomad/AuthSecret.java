package dev.nomadacl.nomad;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The secrets that an auth method's Config can hold. */
public enum AuthSecret {
    CLIENT_SECRET("OIDCClientSecret", "client secret", "/OIDCClientSecret"),
    ASSERTION_KEY("OIDCClientAssertionKey", "client assertion key", "/OIDCClientAssertion/PrivateKey/PemKey");

    /** What Nomad gives in place of each, from 1.9.7. Written back, it would become the secret. */
    public static final String REDACTED = "redacted";

    private final String key;
    private final String noun;
    private final String pointer;

    AuthSecret(String key, String noun, String pointer) {
        this.key = key;
        this.noun = noun;
        this.pointer = pointer;
    }

    /** Those that are set. */
    static List<AuthSecret> in(JsonNode config) {
        return Arrays.stream(values())
                .filter(secret -> !secret.valueIn(config).isEmpty())
                .toList();
    }

    @JsonValue
    public String key() {
        return key;
    }

    public String noun() {
        return noun;
    }

    String valueIn(JsonNode config) {
        return config.at(pointer).asString("");
    }

    void setIn(ObjectNode config, String value) {
        JsonPointer place = JsonPointer.compile(pointer);
        config.withObject(place.head()).put(place.last().getMatchingProperty(), value);
    }
}
