package dev.nomadacl.sso;

import dev.nomadacl.change.Refused;
import dev.nomadacl.grants.Facts;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.text.Json;
import dev.nomadacl.web.Form;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A setting of an auth method as its page and form show it. */
public record SettingField(AuthSetting setting, String label, String hint, JsonNode value) {

    private static final Set<AuthSetting> PEM =
            Set.of(AuthSetting.PUBLIC_KEYS, AuthSetting.DISCOVERY_CA, AuthSetting.JWKS_CA);
    private static final Pattern AFTER_PEM_BLOCK = Pattern.compile("(?<=-----)\\s+(?=-----BEGIN)");

    static SettingField of(AuthSetting setting, AuthMethod method) {
        BiFunction<String, String, SettingField> field =
                (label, hint) -> new SettingField(setting, label, hint, method.setting(setting));
        return switch (setting) {
            case DISCOVERY_URL -> field.apply("Discovery URL", "The issuer, without /.well-known/…");
            case CLIENT_ID -> field.apply("Client ID", "");
            case REDIRECT_URIS -> field.apply("Redirect URIs", "One on each line");
            case SCOPES -> field.apply("Scopes", "One on each line, besides openid");
            case PKCE -> field.apply("Use PKCE", "");
            case SKIP_USER_INFO -> field.apply("Skip the UserInfo request", "");
            case JWKS_URL -> field.apply("JWKS URL", "This, a discovery URL or public keys");
            case JWKS_CA -> field.apply("CA for the JWKS URL", "PEM");
            case PUBLIC_KEYS -> field.apply("Public keys", "PEM");
            case AUDIENCES -> field.apply("Audiences", "One on each line");
            case ISSUERS -> field.apply("Issuers", "One on each line");
            case DISCOVERY_CA -> field.apply("CAs for the discovery URL", "PEM");
            case SIGNING_ALGORITHMS -> field.apply("Signing algorithms", "One on each line; RS256 if empty");
            case EXPIRATION_LEEWAY -> field.apply("Leeway on expiry", "Such as 30s");
            case NOT_BEFORE_LEEWAY -> field.apply("Leeway on not-before", "");
            case CLOCK_SKEW_LEEWAY -> field.apply("Leeway for clock skew", "");
            case CLAIMS -> field.apply("Claims", "Lines of claim = name, used as value.name");
            case LIST_CLAIMS -> field.apply("List claims", "Lines of claim = name, used as list.name");
            case VERBOSE -> field.apply("Put claims in Nomad's debug log", "");
        };
    }

    public String key() {
        return setting.key();
    }

    public boolean isFlag() {
        return setting.shape() == AuthSetting.Shape.FLAG;
    }

    public boolean hasLines() {
        return PEM.contains(setting)
                || setting.shape() == AuthSetting.Shape.LIST
                || setting.shape() == AuthSetting.Shape.MAPPING;
    }

    public boolean isSet() {
        return !value.isMissingNode();
    }

    public String text() {
        return String.join("\n", Facts.linesOf(value));
    }

    /** A box that was left alone gives the value that it began with, whatever a browser did to its white space. */
    JsonNode read(Form form) {
        if (isFlag()) {
            return BooleanNode.valueOf(form.ticked(key()));
        }
        String typed = form.strippedLines(key(), text());
        if (typed.equals(text())) {
            return value;
        }
        return switch (setting.shape()) {
            case LIST -> Json.MAPPER.valueToTree(elements(typed).toList());
            case MAPPING -> mapping(typed);
            default -> StringNode.valueOf(typed);
        };
    }

    /** Nomad reads one public key from each element, but for a JWT method all CAs from the first. */
    private Stream<String> elements(String typed) {
        Stream<String> parts = switch (setting) {
            case PUBLIC_KEYS -> AFTER_PEM_BLOCK.splitAsStream(typed);
            case DISCOVERY_CA -> Stream.of(typed);
            default -> typed.lines();
        };
        return parts.map(String::strip).filter(element -> !element.isEmpty());
    }

    /** A claim may be a URL with an equals sign of its own, so the last one counts. */
    private JsonNode mapping(String typed) {
        ObjectNode mapping = Json.MAPPER.createObjectNode();
        elements(typed).forEach(line -> {
            int sign = line.lastIndexOf('=');
            String claim = line.substring(0, Math.max(sign, 0)).strip();
            String name = line.substring(sign + 1).strip();
            if (claim.isEmpty() || name.isEmpty() || mapping.has(claim)) {
                throw Refused.invalid(key(), "Give each claim once, on a line such as: email = email");
            }
            mapping.put(claim, name);
        });
        return mapping;
    }
}
