package dev.nomadacl.sso;

import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.JsonBody;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a form or a script says of an auth method. Whatever is null, or not in a map, stays as it is.
 *
 * @param settings a null node clears one
 * @param secrets an empty one removes it
 */
record MethodInput(
        @Nullable String name,
        @Nullable String type,
        @Nullable Boolean byDefault,
        @Nullable String tokenLocality,
        @Nullable String maxTokenTtl,
        @Nullable String tokenNameFormat,
        Map<AuthSetting, JsonNode> settings,
        Map<AuthSecret, Secret> secrets) {

    private static final String[] CONFIG_KEYS = Stream.concat(
                    Arrays.stream(AuthSetting.values()).map(AuthSetting::key),
                    Arrays.stream(AuthSecret.values()).map(AuthSecret::key))
            .toArray(String[]::new);

    static MethodInput of(JsonBody json) {
        json.only("name", "type", "default", "tokenLocality", "maxTokenTtl", "tokenNameFormat", "config", "reason");
        JsonBody config = json.object("config").only(CONFIG_KEYS);
        return new MethodInput(
                json.optionalText("name"),
                json.optionalText("type"),
                json.optionalFlag("default"),
                json.optionalText("tokenLocality"),
                json.optionalText("maxTokenTtl"),
                json.optionalText("tokenNameFormat"),
                Arrays.stream(AuthSetting.values())
                        .filter(setting -> config.has(setting.key()))
                        .collect(Collectors.toMap(setting -> setting, setting -> value(config, setting))),
                Arrays.stream(AuthSecret.values())
                        .filter(secret -> config.has(secret.key()))
                        .collect(Collectors.toMap(secret -> secret, secret -> secret(config, secret))));
    }

    /** A script whose variable is not set sends an empty string, which must not cost the method its secret. */
    private static Secret secret(JsonBody config, AuthSecret secret) {
        String value = config.text(secret.key());
        if (value.isBlank() && !config.node(secret.key()).isNull()) {
            throw new BadInput(
                    secret.key(),
                    "The " + secret.noun() + " is empty. Leave it out to keep it, or give null to remove it.");
        }
        return new Secret(value);
    }

    private static JsonNode value(JsonBody config, AuthSetting setting) {
        JsonNode value = config.node(setting.key());
        boolean strings = value.valueStream().allMatch(JsonNode::isString);
        String wanted = switch (setting.shape()) {
            case TEXT, DURATION -> value.isString() ? "" : "a string";
            case FLAG -> value.isBoolean() ? "" : "true or false";
            case LIST -> value.isArray() && strings ? "" : "an array of strings";
            case MAPPING -> value.isObject() && strings ? "" : "an object from claims to names";
        };
        if (!wanted.isEmpty() && !value.isNull()) {
            throw new BadInput(setting.key(), "Give " + setting.key() + " as " + wanted + ".");
        }
        return value;
    }
}
