package dev.nomadacl.nomad;

import org.jspecify.annotations.Nullable;

/**
 * The two regions that have a part of their own. In most clusters they are one.
 *
 * @param usual where a call goes, and a local token is made, unless another is named
 * @param authoritative where global tokens and all other ACL objects are written. The rest hold copies, which lag and
 *     have Raft indexes of their own, so the console never reads those.
 */
public record Regions(String usual, String authoritative) {
    /** Until Nomad has been asked, every call goes where it goes by default. */
    static final Regions UNKNOWN = new Regions("", "");

    /** The region that has the original of a token with this region, which is null for a global one. */
    public String keeperOf(@Nullable String tokenRegion) {
        return tokenRegion == null ? authoritative : tokenRegion;
    }
}
