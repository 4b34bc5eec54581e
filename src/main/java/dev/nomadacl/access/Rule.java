package dev.nomadacl.access;

/** One block of a policy, with its level and capabilities as {@link Bits}. */
record Rule(String policy, Scope scope, Label label, long written, int offset, int line) {
    /** What the rule brings when it is merged with others. A deny always cancels the rest of a path's own list. */
    long bits() {
        return scope == Scope.VARIABLES && Bits.any(written, Bits.DENY) ? Bits.DENY : written;
    }

    boolean denies() {
        return Bits.any(written, Bits.ANY_DENY);
    }

    String heading() {
        return label.heading(scope);
    }
}
