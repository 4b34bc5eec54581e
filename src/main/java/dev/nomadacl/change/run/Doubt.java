package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Duration;
import java.time.Instant;

/**
 * One create that Nomad may have applied, or may yet apply, and whose token has not been seen.
 *
 * @param stray whether its item has been sent again, so that its token would be surplus
 */
record Doubt(String batchId, int position, TokenSpec spec, Instant sentAt, long afterIndex, boolean stray) {
    /** The Date header, from which the two clocks are compared, has only seconds, and servers differ a little. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(30);

    static final Duration LATEST_LANDING = Duration.ofMinutes(10);

    static Doubt about(Batch batch, Item item) {
        return new Doubt(
                batch.id(),
                item.position(),
                item.task().spec(),
                requireNonNull(item.sentAt()),
                batch.afterIndex(item.task().spec().region()),
                false);
    }

    /** @param listedAt the index of the list that lacked its token, so a late copy is newer */
    Doubt strayed(long listedAt) {
        return new Doubt(batchId, position, spec, sentAt, listedAt, true);
    }

    /** For a token of the same specification. */
    boolean couldHaveMade(Token token, Duration clockSkew) {
        Instant made = token.createdAt().minus(clockSkew);
        return token.createIndex() > afterIndex
                && made.isAfter(sentAt.minus(CLOCK_SLACK))
                && made.isBefore(sentAt.plus(LATEST_LANDING));
    }
}
