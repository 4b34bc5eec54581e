package dev.nomadacl.nomad;

import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The write that turns an auth method, as Nomad has it, into the one that is wanted. Nomad replaces a Config whole, so
 * this starts from the stored one, with all that the console does not otherwise keep. It prints and stores nothing.
 */
public final class MethodUpdate {
    private final JsonNode stored;
    private final AuthMethod wanted;
    private final Map<AuthSecret, Secret> newSecrets;

    /** @param stored a missing node if there is no such method */
    MethodUpdate(JsonNode stored, AuthMethod wanted, Map<AuthSecret, Secret> newSecrets) {
        this.stored = stored;
        this.wanted = wanted;
        this.newSecrets = newSecrets;
    }

    public static MethodUpdate creating(AuthMethod wanted, Map<AuthSecret, Secret> secrets) {
        return new MethodUpdate(MissingNode.getInstance(), wanted, secrets);
    }

    /** The index of the state that it starts from; 0 if it creates the method. */
    public long basedOn() {
        return stored.path("ModifyIndex").asLong(0);
    }

    /** The secrets that have to be sent again, and that neither Nomad nor the author has given. */
    public List<AuthSecret> lacking() {
        return keepsConfig()
                ? List.of()
                : wanted.secrets().stream()
                        .filter(secret -> Set.of("", AuthSecret.REDACTED).contains(valueOf(secret)))
                        .toList();
    }

    Call call(Secret as) {
        if (!lacking().isEmpty()) {
            throw new IllegalStateException("This would overwrite a secret of the auth method.");
        }
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("Name", wanted.name())
                .put("Type", wanted.type())
                .put("TokenLocality", wanted.tokenLocality())
                .put("MaxTokenTTL", wanted.maxTokenTtl().toNanos() + "ns")
                .put("Default", wanted.byDefault())
                .put("TokenNameFormat", wanted.tokenNameFormat());
        if (!keepsConfig()) {
            body.set("Config", config());
        }
        return Call.post(stored.isMissingNode() ? "/v1/acl/auth-method" : Kind.AUTH_METHOD.itemPath, as, body)
                .of(wanted.name());
    }

    String withoutSecrets(String text) {
        String masked = text;
        for (AuthSecret secret : wanted.secrets()) {
            masked = StringUtils.replace(masked, valueOf(secret), Uuids.MASK);
        }
        return masked;
    }

    /** Nomad keeps the Config, secrets included, if an update has none. */
    private boolean keepsConfig() {
        JsonNode config = stored.path("Config");
        return config.isObject()
                && newSecrets.isEmpty()
                && AuthSetting.in(config).equals(wanted.config())
                && AuthSecret.in(config).equals(wanted.secrets());
    }

    private ObjectNode config() {
        ObjectNode config =
                stored.path("Config") instanceof ObjectNode old ? old.deepCopy() : Json.MAPPER.createObjectNode();
        for (AuthSetting setting : AuthSetting.values()) {
            config.remove(setting.key());
            if (wanted.config().containsKey(setting.key())) {
                config.set(setting.key(), setting.forNomad(wanted.setting(setting)));
            }
        }
        AuthSecret.in(config).forEach(secret -> secret.setIn(config, ""));
        wanted.secrets().forEach(secret -> secret.setIn(config, valueOf(secret)));
        if (config.path("OIDCClientAssertion") instanceof ObjectNode assertion) {
            removeDerived(assertion);
        }
        return config;
    }

    /** What Nomad filled in, and makes anew: a redacted copy of the client secret, and the discovery URL as audience. */
    private void removeDerived(ObjectNode assertion) {
        assertion.remove("ClientSecret");
        JsonNode oldUrl = stored.path("Config").path(AuthSetting.DISCOVERY_URL.key());
        if (!oldUrl.equals(wanted.setting(AuthSetting.DISCOVERY_URL))
                && assertion.path("Audience").valueStream().toList().equals(List.of(oldUrl))) {
            assertion.remove("Audience");
        }
    }

    private String valueOf(AuthSecret secret) {
        Secret given = newSecrets.get(secret);
        return given == null ? secret.valueIn(stored.path("Config")) : given.reveal();
    }
}
