package dev.nomadacl.permissions;

import dev.nomadacl.access.Decision;
import dev.nomadacl.web.Requests;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who can do one thing.
 *
 * @param search finds all the tokens in the token list
 * @param total the tokens that can and have not expired, {@code management} ones included
 * @param anonymous whether a request without a token can
 * @param policies those that allow it when held alone, as do the {@code roles}
 * @param uncertain the policies that cannot be read in full, whose holders may be misjudged
 * @param items the first tokens by name
 */
public record Answer(
        String question,
        String search,
        int total,
        int management,
        Decision anonymous,
        List<String> policies,
        List<String> roles,
        List<String> uncertain,
        List<Line> items) {

    /** A token, with the policy and rule that let it; neither for a management token. */
    public record Line(
            String accessorId,
            String name,
            String type,
            @Nullable Instant expiresAt,
            @Nullable String policy,
            @Nullable String rule) {}

    public String link(String path, String key, String value) {
        return Requests.link(path, key, value, "q", search);
    }
}
