package dev.nomadacl.nomad;

import java.util.Arrays;
import java.util.List;

/**
 * Why Nomad refused a login. Its text quotes the provider, which may quote a code, a JWT or the client secret, so only
 * the phrase that is recognised is kept. The first that matches counts.
 */
public enum LoginTrouble {
    /** These are told apart by {@link NomadException}. */
    OUTAGE("Nomad cannot be reached.", "No cluster leader", "No path to region", "failed to get conn"),
    NO_BINDING(
            "The provider knows you, but no binding rule gives you a role or a policy that exists.",
            "no role or policy bindings matched"),
    REDIRECT_URI("The auth method does not allow the console's redirect URI.", "unauthorized redirect_uri"),
    TOO_LATE(
            "The sign-in took more than the minute that Nomad allows, or its leader changed meanwhile. Try again.",
            "request is expired",
            "no OIDC request found"),
    TOO_MANY("Nomad has too many sign-ins under way. Try again in a few minutes.", "too many auth requests"),
    CLIENT(
            "The provider does not accept the auth method's client ID or secret.",
            "invalid_client",
            "unauthorized_client"),
    CODE("The provider did not accept its own code, which may have expired. Try again.", "invalid_grant"),
    PROVIDER_CERTIFICATE("Nomad does not trust the provider's certificate.", "x509:"),
    ISSUER(
            "The issuer is not the one that the auth method names.",
            "issuer did not match",
            "did not match the issuer",
            "issuer parameter",
            "invalid JWT issuer",
            "does not contain issuer"),
    NO_PROVIDER(
            "Nomad cannot read the provider's discovery document or keys.",
            "failed to generate OIDC provider",
            "fetching keys",
            "unable to get validation keys"),
    AUDIENCE("The audience is not one that the auth method allows.", "invalid audience", "audience claim"),
    EXPIRED("The JWT has expired, or is not valid yet.", "token is expired", "not yet valid", "issued in the future"),
    BIND_NAME("A binding rule that matches does not give a valid name for these claims.", "bind name for bind target"),
    TOKEN_NAME(
            "The auth method's format for token names uses a claim that this login lacks.",
            "failed to generate ACL token name"),
    USER_INFO("The provider did not give Nomad the user's details.", "user info claims"),
    EXCHANGE("Nomad could not get a valid ID token from the provider.", "failed to exchange token"),
    BAD_JWT("The JWT is not signed with a key and algorithm of the auth method.", "unable to validate provided token"),
    NO_METHOD("There is no such auth method for this kind of login.", "auth-method"),
    OTHER("Nomad could not complete the login. Its own log has the cause.");

    private final String sentence;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> phrases;

    LoginTrouble(String sentence, String... phrases) {
        this.sentence = sentence;
        this.phrases = List.of(phrases);
    }

    public static LoginTrouble of(NomadException failure) {
        return failure.isOutage() || failure.isPassing()
                ? OUTAGE
                : Arrays.stream(values())
                        .filter(trouble -> trouble.phrases.contains(failure.nomadMessage()))
                        .findFirst()
                        .orElse(OTHER);
    }

    static String phraseIn(String refusal) {
        return Arrays.stream(values())
                .flatMap(trouble -> trouble.phrases.stream().filter(trouble.evidenceIn(refusal)::contains))
                .findFirst()
                .orElse("the login failed");
    }

    /**
     * Nomad also quotes what the caller sent, such as the header of a JWT. So a trouble that would excuse the caller
     * counts only ahead of the first quotation, and a certificate only if that quotation is the URL of a failed request.
     */
    private String evidenceIn(String refusal) {
        String unquoted = refusal.split("[\"'\n]", 2)[0];
        return switch (this) {
            case OUTAGE, TOO_MANY, NO_PROVIDER -> unquoted;
            case PROVIDER_CERTIFICATE -> unquoted.endsWith("Get ") || unquoted.endsWith("Post ") ? refusal : "";
            default -> refusal;
        };
    }

    public String sentence() {
        return sentence;
    }
}
