package dev.nomadacl.nomad;

import com.ethlo.time.ITU;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Interner;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads Nomad's JSON as every version from 1.3 writes it. Unknown fields are ignored. */
final class Decode {
    private static final Duration DEFAULT_MIN_LIFETIME = Duration.ofMinutes(1);
    private static final Duration DEFAULT_MAX_LIFETIME = Duration.ofHours(24);

    /** Most tokens share their grants with many others. Sharing the names too keeps a search in the CPU's cache. */
    private static final Interner<List<String>> GRANTS = Interner.newWeakInterner();

    /** Every reply of a batch has the same few. */
    private static final Cache<String, Duration> DURATIONS =
            Caffeine.newBuilder().maximumSize(1_000).build();

    private Decode() {}

    static AclObject object(Kind kind, JsonNode json, String region) {
        return switch (kind) {
            case TOKEN -> token(json, region);
            case POLICY -> policy(json);
            case ROLE -> role(json);
            case AUTH_METHOD -> authMethod(json);
            case BINDING_RULE -> bindingRule(json);
        };
    }

    /** @param region the one that answered, since a token does not say where it is local */
    static Token token(JsonNode json, String region) {
        String expires = text(json, "ExpirationTime");
        return new Token(
                json.required("AccessorID").asString(),
                text(json, "Name"),
                text(json, "Type").equals("management"),
                grants(json.path("Policies"), JsonNode::asString),
                grants(json.path("Roles"), link -> text(link, "ID")),
                isGlobal(json) ? null : region,
                time(text(json, "CreateTime")),
                expires.isEmpty() ? null : time(expires),
                createIndex(json),
                modifyIndex(json));
    }

    static IssuedToken issuedToken(JsonNode json, String region) {
        return new IssuedToken(
                token(json, region), new Secret(text(json, "SecretID")), duration(json.path("ExpirationTTL")));
    }

    static Role role(JsonNode json) {
        return new Role(
                text(json, "ID"),
                text(json, "Name"),
                text(json, "Description"),
                grants(json.path("Policies"), link -> text(link, "Name")),
                createIndex(json),
                modifyIndex(json));
    }

    private static Policy policy(JsonNode json) {
        JsonNode job = json.path("JobACL");
        Policy.JobAcl attached = text(job, "Namespace").isEmpty()
                        && text(job, "JobID").isEmpty()
                ? null
                : new Policy.JobAcl(text(job, "Namespace"), text(job, "JobID"), text(job, "Group"), text(job, "Task"));
        return new Policy(
                text(json, "Name"),
                text(json, "Description"),
                text(json, "Rules"),
                attached,
                createIndex(json),
                modifyIndex(json));
    }

    private static AuthMethod authMethod(JsonNode json) {
        return new AuthMethod(
                text(json, "Name"),
                text(json, "Type"),
                text(json, "TokenLocality"),
                duration(json.path("MaxTokenTTL")),
                json.path("Default").asBoolean(false),
                text(json, "TokenNameFormat"),
                AuthSetting.in(json.path("Config")),
                AuthSecret.in(json.path("Config")),
                createIndex(json),
                modifyIndex(json));
    }

    private static BindingRule bindingRule(JsonNode json) {
        return new BindingRule(
                text(json, "ID"),
                text(json, "AuthMethod"),
                text(json, "Description"),
                text(json, "Selector"),
                text(json, "BindType"),
                text(json, "BindName"),
                createIndex(json),
                modifyIndex(json));
    }

    /** A server that has failed may come back, so only one that has left is ignored. */
    static Cluster cluster(JsonNode agent, JsonNode members, @Nullable String region, @Nullable String authoritative) {
        JsonNode config = agent.path("config");
        List<JsonNode> servers = members.path("Members")
                .valueStream()
                .filter(member -> !text(member, "Status").equals("left"))
                .map(member -> member.path("Tags"))
                .toList();
        Version oldest = servers.stream()
                .map(tags -> Version.parse(text(tags, "build")))
                .min(Comparator.naturalOrder())
                .orElseGet(() -> Version.parse(text(config.path("Version"), "Version")));
        Duration min = duration(config.path("ACL").path("TokenMinExpirationTTL"));
        Duration max = duration(config.path("ACL").path("TokenMaxExpirationTTL"));
        String usual = region == null ? text(config, "Region") : region;
        String authority = authoritative == null ? authorityOf(config) : authoritative;
        return new Cluster(
                new Regions(usual, authority == null ? usual : authority),
                servers.stream()
                        .map(tags -> text(tags, "region"))
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .sorted()
                        .toList(),
                authority != null,
                oldest,
                min.isZero() ? DEFAULT_MIN_LIFETIME : min,
                max.isZero() ? DEFAULT_MAX_LIFETIME : max);
    }

    /** A server that names none is in the authoritative region itself. A client agent does not know. */
    private static @Nullable String authorityOf(JsonNode config) {
        if (!config.path("Server").path("Enabled").asBoolean(false)) {
            return null;
        }
        String named = text(config.path("Server"), "AuthoritativeRegion");
        return named.isEmpty() ? text(config, "Region") : named;
    }

    /** @param holdsCopies whether the region is not the authoritative one */
    static List<AclEvent> events(JsonNode line, String region, boolean holdsCopies) {
        List<AclEvent> events = new ArrayList<>();
        for (JsonNode event : line.path("Events")) {
            for (Kind kind : Kind.values()) {
                if (kind.topic.equals(text(event, "Topic"))) {
                    boolean deleted = text(event, "Type").endsWith("Deleted");
                    JsonNode payload = event.path("Payload").path(kind.payloadField);
                    events.add(new AclEvent(
                            kind,
                            text(event, "Key"),
                            event.path("Index").asLong(0),
                            deleted ? null : object(kind, payload, region),
                            holdsCopies && isGlobal(payload)));
                }
            }
        }
        return events;
    }

    /** Nanoseconds, Go's notation, or one of several ways to say "none", depending on the version. */
    static Duration duration(JsonNode json) {
        if (json.isNumber()) {
            return Duration.ofNanos(json.asLong());
        }
        return json.isString() && !json.asString().isEmpty()
                ? DURATIONS.get(json.asString(), Durations::parse)
                : Duration.ZERO;
    }

    /** The JDK's parser took more time than all the rest of reading a list. */
    private static Instant time(String rfc3339) {
        return rfc3339.isEmpty() ? Instant.EPOCH : ITU.parseDateTime(rfc3339).toInstant();
    }

    private static List<String> grants(JsonNode array, Function<JsonNode, String> name) {
        String[] names = new String[array.size()];
        Arrays.setAll(names, i -> name.apply(array.get(i)).intern());
        return names.length == 0 ? List.of() : GRANTS.intern(List.of(names));
    }

    static boolean isGlobal(JsonNode token) {
        return token.path("Global").asBoolean(false);
    }

    private static long createIndex(JsonNode json) {
        return json.path("CreateIndex").asLong(0);
    }

    private static long modifyIndex(JsonNode json) {
        return json.path("ModifyIndex").asLong(0);
    }

    private static String text(JsonNode json, String field) {
        JsonNode value = json.path(field);
        return value.isString() ? value.asString() : "";
    }
}
