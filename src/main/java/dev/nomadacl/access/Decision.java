package dev.nomadacl.access;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Question}.
 *
 * @param policy the policy whose rule decides; null for a management token, and if no rule matches
 * @param rule the heading of that rule, such as {@code namespace "prod-*"}
 * @param line where that rule starts in its policy
 * @param explanation why, in plain sentences
 * @param remedy for a no, the smallest rules which, as one more policy, allow it and take nothing away; null if a deny
 *     has to be removed or a policy mended instead
 */
public record Decision(
        boolean allowed,
        @Nullable String policy,
        @Nullable String rule,
        @Nullable Integer line,
        String explanation,
        @Nullable String remedy) {}
