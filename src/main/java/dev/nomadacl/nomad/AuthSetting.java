package dev.nomadacl.nomad;

import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The public fields of an auth method's Config. Any other is dropped when read, so that a new secret field is too. */
public enum AuthSetting {
    DISCOVERY_URL("OIDCDiscoveryURL", Shape.TEXT, Feature.SSO),
    CLIENT_ID("OIDCClientID", Shape.TEXT, Feature.SSO),
    REDIRECT_URIS("AllowedRedirectURIs", Shape.LIST, Feature.SSO),
    SCOPES("OIDCScopes", Shape.LIST, Feature.SSO),
    PKCE("OIDCEnablePKCE", Shape.FLAG, Feature.PKCE),
    SKIP_USER_INFO("OIDCDisableUserInfo", Shape.FLAG, Feature.SKIP_USER_INFO),
    JWKS_URL("JWKSURL", Shape.TEXT, Feature.JWT),
    JWKS_CA("JWKSCACert", Shape.TEXT, Feature.JWT),
    PUBLIC_KEYS("JWTValidationPubKeys", Shape.LIST, Feature.JWT),
    AUDIENCES("BoundAudiences", Shape.LIST, Feature.SSO),
    ISSUERS("BoundIssuer", Shape.LIST, Feature.JWT),
    DISCOVERY_CA("DiscoveryCaPem", Shape.LIST, Feature.SSO),
    SIGNING_ALGORITHMS("SigningAlgs", Shape.LIST, Feature.SSO),
    EXPIRATION_LEEWAY("ExpirationLeeway", Shape.DURATION, Feature.JWT),
    NOT_BEFORE_LEEWAY("NotBeforeLeeway", Shape.DURATION, Feature.JWT),
    CLOCK_SKEW_LEEWAY("ClockSkewLeeway", Shape.DURATION, Feature.JWT),
    CLAIMS("ClaimMappings", Shape.MAPPING, Feature.SSO),
    LIST_CLAIMS("ListClaimMappings", Shape.MAPPING, Feature.SSO),
    VERBOSE("VerboseLogging", Shape.FLAG, Feature.VERBOSE_LOGINS);

    public enum Shape {
        TEXT,
        LIST,
        FLAG,
        DURATION,
        MAPPING
    }

    private final String key;
    private final Shape shape;
    private final Feature feature;

    AuthSetting(String key, Shape shape, Feature feature) {
        this.key = key;
        this.shape = shape;
        this.feature = feature;
    }

    /** Those that are set, each in its one spelling. */
    static Map<String, JsonNode> in(JsonNode config) {
        Map<String, JsonNode> found = new TreeMap<>();
        for (AuthSetting setting : values()) {
            setting.tidied(config.path(setting.key)).ifPresent(value -> found.put(setting.key, value));
        }
        return found;
    }

    /** Nomad's name for it. */
    public String key() {
        return key;
    }

    public Shape shape() {
        return shape;
    }

    /** A server without this drops the setting and says nothing. */
    public Feature feature() {
        return feature;
    }

    /**
     * The value in one spelling, so that equal settings compare equal. Empty for each way to say "not set".
     *
     * @throws IllegalArgumentException for a duration that cannot be read
     */
    public Optional<JsonNode> tidied(JsonNode value) {
        return switch (shape) {
            case TEXT -> Optional.of(value).filter(text -> !text.asString("").isEmpty());
            case LIST -> Optional.of(value).filter(list -> !list.isEmpty());
            case FLAG -> Optional.of(value).filter(flag -> flag.asBoolean(false));
            case DURATION ->
                Optional.of(leeway(value))
                        .filter(leeway -> !leeway.isZero())
                        .map(leeway -> StringNode.valueOf(Durations.compact(leeway)));
            case MAPPING -> Optional.of(value).filter(map -> !map.isEmpty()).map(AuthSetting::sorted);
        };
    }

    /** Nomad does not read days. */
    JsonNode forNomad(JsonNode value) {
        return shape == Shape.DURATION ? StringNode.valueOf(leeway(value).toNanos() + "ns") : value;
    }

    /** A negative one switches the leeway off. */
    private static Duration leeway(JsonNode value) {
        return value.isString() && value.asString().startsWith("-")
                ? Durations.parse(value.asString().substring(1)).negated()
                : Decode.duration(value);
    }

    private static JsonNode sorted(JsonNode mapping) {
        Map<String, JsonNode> sorted = new TreeMap<>();
        mapping.forEachEntry(sorted::put);
        return Json.MAPPER.createObjectNode().setAll(sorted);
    }
}
