package dev.nomadacl.access;

/** A set of capabilities is a {@code long}: {@link Terms} numbers them from the low end, and these flags use the top. */
final class Bits {
    static final long DENY = 1L << 62;

    /** A deny in the capabilities of operator or sentinel, which leaves the level standing. */
    static final long DENY_NAMED = 1L << 61;

    /** The write level of operator or sentinel, which {@link #DENY_NAMED} does not weaken. */
    static final long UNRESTRICTED = 1L << 60;

    static final long ANY_DENY = DENY | DENY_NAMED;
    static final long CAPABILITIES = UNRESTRICTED - 1;

    private Bits() {}

    static boolean all(long set, long wanted) {
        return (set & wanted) == wanted;
    }

    static boolean any(long set, long wanted) {
        return (set & wanted) != 0;
    }
}
