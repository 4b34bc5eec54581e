package dev.nomadacl.nomad;

import dev.nomadacl.text.Version;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the servers can do.
 *
 * @param version that of the oldest server, since any of them may handle a request
 * @param members every region that has a server, up or not
 * @param authorityKnown false if the authoritative region is a guess: only a server agent says which it is
 */
public record Cluster(
        Regions regions,
        List<String> members,
        boolean authorityKnown,
        Version version,
        Duration minLifetime,
        Duration maxLifetime) {

    Cluster with(Regions settled) {
        return new Cluster(settled, members, authorityKnown, version, minLifetime, maxLifetime);
    }

    public boolean federated() {
        return members.size() > 1;
    }

    public boolean supports(Feature feature) {
        return version.compareTo(Version.parse(feature.since)) >= 0;
    }

    /** Why the feature cannot be used here, or null if it can. */
    public @Nullable String lacks(Feature feature) {
        return supports(feature)
                ? null
                : feature.needs + " Nomad " + feature.since + " or later, and this cluster has a server on " + version
                        + ".";
    }

    public List<Kind> kinds() {
        return Arrays.stream(Kind.values()).filter(this::has).toList();
    }

    public boolean has(Kind kind) {
        return switch (kind) {
            case TOKEN, POLICY -> true;
            case ROLE -> supports(Feature.ROLES);
            case AUTH_METHOD, BINDING_RULE -> supports(Feature.SSO);
        };
    }
}
