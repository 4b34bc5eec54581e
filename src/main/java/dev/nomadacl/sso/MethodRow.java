package dev.nomadacl.sso;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nomadacl.grants.Binding;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.text.Durations;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An auth method with its rules.
 *
 * @param secrets which it has
 */
public record MethodRow(
        String name,
        String type,
        @JsonProperty("default") boolean byDefault,
        String tokenLocality,
        String maxTokenTtl,
        String tokenNameFormat,
        boolean namesPerson,
        Map<String, JsonNode> config,
        List<AuthSecret> secrets,
        List<Binding> rules) {

    static MethodRow of(AuthMethod method, List<Binding> rules) {
        return new MethodRow(
                method.name(),
                method.type(),
                method.byDefault(),
                method.tokenLocality(),
                Durations.compact(method.maxTokenTtl()),
                method.tokenNameFormat(),
                method.namesPerson(),
                method.config(),
                method.secrets(),
                rules);
    }
}
