package dev.nomadacl.sso;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.Claims;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What is wrong with an auth method as it is wanted. What the edit leaves alone is not held against it. */
final class MethodChecks {
    private static final int MOST_CHARACTERS = 500_000;
    private static final int LONGEST_CLAIM = 1_000;

    /** No user and password, which would be stored and shown. */
    private static final Pattern URL = Pattern.compile("https?://[^/@\\s]+(/\\S*)?");

    private final Chains chains;
    private final Cluster cluster;
    private final AuthMethod old;
    private final AuthMethod wanted;
    private final List<Fault> faults = new ArrayList<>();

    /** @param old {@link MethodDrafts#BLANK} for a new one */
    MethodChecks(Chains chains, AuthMethod old, AuthMethod wanted) {
        this.chains = chains;
        this.cluster = chains.cluster();
        this.old = old;
        this.wanted = wanted;
    }

    List<Fault> faults(Map<AuthSecret, Secret> newSecrets) {
        if (Json.write(wanted).length() > MOST_CHARACTERS) {
            throw Refused.tooLarge(
                    "An auth method can have " + Words.count(MOST_CHARACTERS, "character") + " at most.");
        }
        checkIdentity();
        checkTokens();
        checkTokenNames();
        checkProvider();
        Arrays.stream(AuthSetting.values()).filter(this::isNew).forEach(this::checkSetting);
        newSecrets.forEach(this::checkSecret);
        return faults;
    }

    private void checkIdentity() {
        if (creates()) {
            require(
                    List.of(AuthMethod.OIDC, AuthMethod.JWT).contains(wanted.type()),
                    "type",
                    "Give the type as OIDC or JWT.");
            needs(wanted.type().equals(AuthMethod.JWT) ? Feature.JWT : Feature.SSO, "type");
        } else {
            require(wanted.name().equals(old.name()), "name", "An auth method keeps its name. Make another.");
            require(wanted.type().equals(old.type()), "type", "An auth method keeps its type. Make another.");
        }
        chains.methods()
                .filter(other ->
                        wanted.byDefault() && other.byDefault() && !other.name().equals(wanted.name()))
                .forEach(other -> fault("default", other.name() + " is the default already. Take that from it first."));
    }

    private void checkTokens() {
        require(
                List.of("local", "global").contains(wanted.tokenLocality()),
                "tokenLocality",
                "Give the scope of its tokens as local or global.");
        Duration lifetime = wanted.maxTokenTtl();
        require(
                (!creates() && lifetime.equals(old.maxTokenTtl()))
                        || (lifetime.compareTo(cluster.minLifetime()) >= 0
                                && lifetime.compareTo(cluster.maxLifetime()) <= 0),
                "maxTokenTtl",
                "Give its tokens a lifetime from " + Durations.words(cluster.minLifetime()) + " to "
                        + Durations.words(cluster.maxLifetime()) + ".");
    }

    private void checkTokenNames() {
        if (!wanted.tokenNameFormat().equals(old.tokenNameFormat())) {
            needs(Feature.TOKEN_NAME_FORMAT, "tokenNameFormat");
            Claims.unfillableInTokenName(wanted.tokenNameFormat()).stream()
                    .findFirst()
                    .ifPresent(
                            placeholder -> fault(
                                    "tokenNameFormat",
                                    "Nomad cannot fill " + Words.quote(placeholder)
                                            + ", so every login would fail. Token names take only"
                                            + " ${auth_method_type}, ${auth_method_name} and value claims, as in ${value.email}."));
        }
        List<String> unmappedBefore = old.unmapped(Claims.inTemplate(old.tokenNameFormat()));
        wanted.unmapped(Claims.inTemplate(wanted.tokenNameFormat())).stream()
                .filter(claim -> !unmappedBefore.contains(claim))
                .forEach(claim -> fault(
                        "tokenNameFormat",
                        "Token names use " + claim
                                + ", to which ClaimMappings maps no claim, so every login would fail."));
    }

    private void checkProvider() {
        if (wanted.type().equals(AuthMethod.OIDC)) {
            Stream.of(AuthSetting.DISCOVERY_URL, AuthSetting.CLIENT_ID, AuthSetting.REDIRECT_URIS)
                    .filter(setting ->
                            !isSet(setting) && (creates() || old.config().containsKey(setting.key())))
                    .forEach(setting -> fault(setting.key(), "An OIDC method needs this."));
        } else if (wanted.type().equals(AuthMethod.JWT)) {
            List<AuthSetting> sources =
                    List.of(AuthSetting.JWKS_URL, AuthSetting.DISCOVERY_URL, AuthSetting.PUBLIC_KEYS);
            long count = sources.stream().filter(this::isSet).count();
            require(
                    count == 1 || (count > 1 && sources.stream().noneMatch(this::isNew)),
                    "config",
                    "A JWT method takes its keys from exactly one of JWKSURL, OIDCDiscoveryURL and JWTValidationPubKeys.");
        }
    }

    private void checkSetting(AuthSetting setting) {
        JsonNode value = wanted.setting(setting);
        needs(setting.feature(), setting.key());
        require(
                !value.toString().contains("PRIVATE KEY"),
                setting.key(),
                "This holds a private key, and is not secret.");
        if (setting == AuthSetting.DISCOVERY_URL || setting == AuthSetting.JWKS_URL) {
            require(
                    URL.matcher(value.asString()).matches(),
                    setting.key(),
                    "Give an https or http URL, without a user or password.");
        }
        require(
                setting != AuthSetting.DISCOVERY_CA || !wanted.type().equals(AuthMethod.JWT) || value.size() == 1,
                setting.key(),
                "For a JWT method Nomad reads only the first element. Put all the certificates in one.");
        require(
                value.propertyNames().stream()
                        .allMatch(claim -> claim.length() <= LONGEST_CLAIM
                                || old.setting(setting).has(claim)),
                setting.key(),
                "A claim's name can have " + Words.count(LONGEST_CLAIM, "character") + " at most.");
    }

    private void checkSecret(AuthSecret secret, Secret given) {

        require(
                !List.of(AuthSecret.REDACTED, Uuids.MASK)
                        .contains(given.reveal().strip()),
                secret.key(),
                "That is what stands in for a hidden " + secret.noun() + ". Enter the real one.");
        require(
                !Proposal.givesAway(wanted, given),
                secret.key(),
                "The " + secret.noun() + " is also in a field that is stored and shown.");
        require(
                secret != AuthSecret.ASSERTION_KEY || old.secrets().contains(secret),
                secret.key(),
                "This method has no such key to replace. Set up a client assertion with Nomad's CLI.");
    }

    private boolean creates() {
        return old.equals(MethodDrafts.BLANK);
    }

    private boolean isSet(AuthSetting setting) {
        return wanted.config().containsKey(setting.key());
    }

    private boolean isNew(AuthSetting setting) {
        return isSet(setting) && !wanted.setting(setting).equals(old.setting(setting));
    }

    private void needs(Feature feature, String field) {
        Optional.ofNullable(cluster.lacks(feature)).ifPresent(why -> fault(field, why));
    }

    private void require(boolean holds, String field, String otherwise) {
        if (!holds) {
            fault(field, otherwise);
        }
    }

    private void fault(String field, String message) {
        faults.add(new Fault(null, field, message));
    }
}
