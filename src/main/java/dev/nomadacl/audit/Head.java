package dev.nomadacl.audit;

import java.util.List;

/** The newest event of the log at some moment. Its hash stands for all of the log up to there. */
public record Head(long seq, String hash) {
    static final Head EMPTY = new Head(0, "");

    public static Head of(AuditEvent event) {
        return new Head(event.seq(), event.hash());
    }

    /** The highest number among them, or 0. */
    public static long highest(List<Head> heads) {
        return heads.stream().mapToLong(Head::seq).max().orElse(0);
    }
}
