package dev.nomadacl.nomad;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token without its secret.
 *
 * @param id the accessor
 * @param roleIds may include roles that have been deleted
 * @param region the only one that has it; null for a global token
 */
public record Token(
        String id,
        String name,
        boolean management,
        List<String> policies,
        List<String> roleIds,
        @Nullable String region,
        Instant createdAt,
        @Nullable Instant expiresAt,
        long createIndex,
        long modifyIndex)
        implements AclObject {

    public String type() {
        return management ? "management" : "client";
    }

    public boolean global() {
        return region == null;
    }

    public boolean expiredAt(Instant now) {
        return expiresAt != null && !expiresAt.isAfter(now);
    }

    /** To the nearest second. Lists leave out the TTL, and Nomad's own field can outlive the expiry. */
    public @Nullable Duration lifetime() {
        return expiresAt == null
                ? null
                : Duration.between(createdAt, expiresAt).plusMillis(500).truncatedTo(ChronoUnit.SECONDS);
    }
}
