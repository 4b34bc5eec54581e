package dev.nomadacl.sso;

import static dev.nomadacl.nomad.AuthSetting.AUDIENCES;
import static dev.nomadacl.nomad.AuthSetting.CLAIMS;
import static dev.nomadacl.nomad.AuthSetting.CLIENT_ID;
import static dev.nomadacl.nomad.AuthSetting.CLOCK_SKEW_LEEWAY;
import static dev.nomadacl.nomad.AuthSetting.DISCOVERY_CA;
import static dev.nomadacl.nomad.AuthSetting.DISCOVERY_URL;
import static dev.nomadacl.nomad.AuthSetting.EXPIRATION_LEEWAY;
import static dev.nomadacl.nomad.AuthSetting.ISSUERS;
import static dev.nomadacl.nomad.AuthSetting.JWKS_CA;
import static dev.nomadacl.nomad.AuthSetting.JWKS_URL;
import static dev.nomadacl.nomad.AuthSetting.LIST_CLAIMS;
import static dev.nomadacl.nomad.AuthSetting.NOT_BEFORE_LEEWAY;
import static dev.nomadacl.nomad.AuthSetting.PKCE;
import static dev.nomadacl.nomad.AuthSetting.PUBLIC_KEYS;
import static dev.nomadacl.nomad.AuthSetting.REDIRECT_URIS;
import static dev.nomadacl.nomad.AuthSetting.SCOPES;
import static dev.nomadacl.nomad.AuthSetting.SIGNING_ALGORITHMS;
import static dev.nomadacl.nomad.AuthSetting.SKIP_USER_INFO;
import static dev.nomadacl.nomad.AuthSetting.VERBOSE;

import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Json;
import dev.nomadacl.web.Form;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/** The form for an auth method: the fields that its type and this cluster have, and what a post of it says. */
public record MethodForm(AuthMethod method, Cluster cluster) {

    private static final Duration WORKING_DAY = Duration.ofHours(8);
    private static final Duration PIPELINE = Duration.ofMinutes(15);

    /** Filled in so that the method works from this console and names who logged in. */
    static MethodForm starting(boolean oidc, Cluster cluster, String redirectUri) {
        Map<String, ?> config = oidc
                ? Map.of(
                        REDIRECT_URIS.key(), List.of(redirectUri),
                        SCOPES.key(), List.of("email", "profile"),
                        PKCE.key(), true,
                        CLAIMS.key(), Map.of("email", "email"),
                        LIST_CLAIMS.key(), Map.of("groups", "groups"))
                : Map.of(CLAIMS.key(), Map.of("sub", "sub"));
        AuthMethod suggested = new AuthMethod(
                "",
                oidc ? AuthMethod.OIDC : AuthMethod.JWT,
                cluster.federated() ? "global" : "local",
                Collections.min(List.of(oidc ? WORKING_DAY : PIPELINE, cluster.maxLifetime())),
                false,
                "${auth_method_type}-${value." + (oidc ? "email" : "sub") + "}",
                Json.MAPPER.convertValue(config, new TypeReference<Map<String, JsonNode>>() {}),
                List.of(),
                0,
                0);
        return new MethodForm(suggested, cluster);
    }

    /** Only what the posted form showed is in it, so that all else stays as it is. */
    static MethodInput read(Form form, AuthMethod old) {
        return new MethodInput(
                form.text("name"),
                form.text("type"),
                form.ticked("default"),
                form.text("tokenLocality"),
                form.text("maxTokenTtl"),
                form.has("tokenNameFormat") ? form.line("tokenNameFormat", old.tokenNameFormat()) : null,
                Arrays.stream(AuthSetting.values())
                        .filter(setting -> form.has(setting.key()))
                        .collect(Collectors.toMap(
                                setting -> setting,
                                setting -> SettingField.of(setting, old).read(form))),
                secrets(form));
    }

    /** An empty box keeps a secret, since the form never shows one. */
    private static Map<AuthSecret, Secret> secrets(Form form) {
        return Arrays.stream(AuthSecret.values())
                .filter(secret ->
                        !form.text(secret.key()).isEmpty() || form.all("remove").contains(secret.key()))
                .collect(
                        Collectors.toMap(secret -> secret, secret -> new Secret(form.strippedLines(secret.key(), ""))));
    }

    public boolean isOidc() {
        return method.type().equals(AuthMethod.OIDC);
    }

    public List<SettingField> provider() {
        return isOidc() ? fields(DISCOVERY_URL, CLIENT_ID) : fields(JWKS_URL, DISCOVERY_URL, PUBLIC_KEYS);
    }

    public List<SettingField> usual() {
        return isOidc()
                ? fields(REDIRECT_URIS, SCOPES, CLAIMS, LIST_CLAIMS, PKCE)
                : fields(AUDIENCES, ISSUERS, CLAIMS, LIST_CLAIMS);
    }

    public List<SettingField> rare() {
        return isOidc()
                ? fields(AUDIENCES, SIGNING_ALGORITHMS, DISCOVERY_CA, SKIP_USER_INFO, VERBOSE)
                : fields(
                        SIGNING_ALGORITHMS,
                        JWKS_CA,
                        DISCOVERY_CA,
                        EXPIRATION_LEEWAY,
                        NOT_BEFORE_LEEWAY,
                        CLOCK_SKEW_LEEWAY,
                        VERBOSE);
    }

    public boolean hasClientSecret() {
        return method.secrets().contains(AuthSecret.CLIENT_SECRET);
    }

    public boolean hasAssertionKey() {
        return method.secrets().contains(AuthSecret.ASSERTION_KEY);
    }

    public String lifetime() {
        return Durations.compact(method.maxTokenTtl());
    }

    /** Why token names cannot be chosen here, or null. */
    public @Nullable String lacksNames() {
        return cluster.lacks(Feature.TOKEN_NAME_FORMAT);
    }

    private List<SettingField> fields(AuthSetting... settings) {
        return Arrays.stream(settings)
                .filter(setting -> cluster.supports(setting.feature()))
                .map(setting -> SettingField.of(setting, method))
                .toList();
    }
}
