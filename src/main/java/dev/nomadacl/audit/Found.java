package dev.nomadacl.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search, newest first.
 *
 * @param total all that match, on any page
 * @param complete false if a search for free text looked at part of the log only, so that there may be more
 * @param older the value of {@code before} for the next page
 * @param newest the number of the log's newest event, whether it matches or not
 */
public record Found(
        List<Row> rows,
        long total,
        long errors,
        boolean complete,
        @Nullable Long older,
        long newest,
        List<Bar> bars) {
    public static final Found NOTHING = new Found(List.of(), 0, 0, true, null, 0, List.of());

    /** @param fold set if the row stands for a whole batch, whose newest matching event {@code event} then is */
    public record Row(AuditEvent event, @Nullable Fold fold) {}

    /** @param start the batch's first event */
    public record Fold(AuditEvent start, int events, int errors) {}

    /** @param to exclusive */
    public record Bar(Instant from, Instant to, long events, long errors) {}
}
