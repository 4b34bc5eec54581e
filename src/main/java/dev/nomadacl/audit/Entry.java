package dev.nomadacl.audit;

import org.jspecify.annotations.Nullable;

/**
 * An event that has not been written yet.
 *
 * @param before any value that Jackson can write, as is {@code after}
 */
public record Entry(
        String action,
        Outcome outcome,
        Attribution by,
        @Nullable Target target,
        @Nullable String reason,
        @Nullable Object before,
        @Nullable Object after,
        @Nullable Failure error) {

    public static Entry of(String action, Outcome outcome, Attribution by) {
        return new Entry(action, outcome, by, null, null, null, null, null);
    }

    public static Entry success(String action, Attribution by) {
        return of(action, Outcome.SUCCESS, by);
    }

    public Entry on(Target newTarget) {
        return new Entry(action, outcome, by, newTarget, reason, before, after, error);
    }

    public Entry because(@Nullable String why) {
        return new Entry(action, outcome, by, target, why == null || why.isEmpty() ? null : why, before, after, error);
    }

    public Entry changing(@Nullable Object from, @Nullable Object to) {
        return new Entry(action, outcome, by, target, reason, from, to, error);
    }

    /** For an event that changes nothing but has facts to keep. */
    public Entry with(Object details) {
        return changing(null, details);
    }

    public Entry failing(Failure failure) {
        return new Entry(action, outcome, by, target, reason, before, after, failure);
    }
}
