package dev.nomadacl.nomad;

import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * A way to log in to Nomad.
 *
 * @param config only the settings that are known to be public
 */
public record AuthMethod(
        String name,
        String type,
        String tokenLocality,
        Duration maxTokenTtl,
        boolean byDefault,
        String tokenNameFormat,
        Map<String, JsonNode> config,
        long createIndex,
        long modifyIndex)
        implements AclObject {

    @Override
    public String id() {
        return name;
    }
}
