package dev.nomadacl.audit.proof;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What checking a log found.
 *
 * @param checkpoint the newest one with a good signature
 * @param problems the first few, in the order of the log
 * @param notes what weakens the proof without being damage
 */
public record Verdict(
        boolean valid,
        long events,
        @Nullable Long firstBadSeq,
        @Nullable Signed checkpoint,
        List<Problem> problems,
        List<String> notes) {
    public record Signed(long seq, Instant time, String hash) {}

    public record Problem(long seq, String message) {}
}
