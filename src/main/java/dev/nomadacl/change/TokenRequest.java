package dev.nomadacl.change;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One row of a request for new tokens, as it was typed. An empty string or list is a gap. */
public record TokenRequest(
        int row,
        String name,
        String type,
        List<String> policies,
        List<String> roles,
        String ttl,
        String global,
        String region,
        String count,
        String owner,
        String note) {
    private static final Set<String> GLOBAL = Set.of("true", "yes", "y", "1", "x", "global");

    public static boolean meansGlobal(String typed) {
        return GLOBAL.contains(typed.toLowerCase(Locale.ROOT));
    }
}
