package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.change.plan.Action;
import dev.nomadacl.change.plan.LeftOut;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Ids;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored plan and how far it has got.
 *
 * @param afterIndexes each region's token index before the first call, so every token that the batch makes is newer
 * @param runBy whoever started it or last resumed it
 * @param rollbackId the batch that rolled it back
 */
public record Batch(
        String id,
        Action action,
        State state,
        Instant createdAt,
        @Nullable Instant endedAt,
        Attribution startedBy,
        Attribution runBy,
        @Nullable String reason,
        String summary,
        Map<String, Long> afterIndexes,
        @Nullable Duration overlap,
        boolean overlapCancelled,
        @Nullable String parentId,
        @Nullable String rollbackId,
        @Nullable String stopReason,
        List<LeftOut.Group> leftOut,
        Counts counts) {

    private static final Duration SECRETS_FOR = Duration.ofHours(24);

    public enum State {
        RUNNING,
        DONE,
        CANCELLED,
        INTERRUPTED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Surplus tokens are on top of the total. */
    public record Counts(int total, int succeeded, int failed, int unknown, int surplus) {
        public int pending() {
            return total - succeeded - failed - unknown;
        }
    }

    static Batch begin(Plan plan, Attribution by, @Nullable String reason, Map<String, Long> afterIndexes) {
        String id = Ids.next();
        Counts none = new Counts(plan.tasks().size(), 0, 0, 0, 0);
        return new Batch(
                id,
                plan.action(),
                State.RUNNING,
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                null,
                by.inBatch(id),
                by.inBatch(id),
                reason,
                summary(plan.tasks()),
                afterIndexes,
                plan.overlap(),
                false,
                plan.parentId(),
                null,
                null,
                LeftOut.byReason(plan.leftOut()),
                none);
    }

    private static String summary(List<Task> tasks) {
        if (tasks.isEmpty()) {
            return "";
        }
        String first = tasks.get(0).spec().name();
        String last = tasks.get(tasks.size() - 1).spec().name();
        return Uuids.mask(first.equals(last) || last.isEmpty() ? first : first + " … " + last);
    }

    /** For a token that is local to that region, or global if it is null. */
    long afterIndex(@Nullable String region) {
        return requireNonNull(afterIndexes.get(scopeOf(region)));
    }

    /** Whether it makes tokens of that scope, and began before this one was made. */
    boolean predates(Token token) {
        return token.createIndex() > afterIndexes.getOrDefault(scopeOf(token.region()), Long.MAX_VALUE);
    }

    static String scopeOf(@Nullable String region) {
        return requireNonNullElse(region, "");
    }

    public String title() {
        return action.verb() + " " + Words.count(counts.total(), "token");
    }

    public @Nullable String creator() {
        Actor actor = startedBy.actor();
        return actor == null ? null : actor.name();
    }

    public boolean running() {
        return state == State.RUNNING;
    }

    public boolean canResume() {
        return !running() && rollbackId == null && counts.pending() + counts.failed() > 0;
    }

    public boolean hasOverlap() {
        return overlap != null && !overlap.isZero();
    }

    /** Null while it runs, and for a batch that makes no tokens. */
    public @Nullable Instant secretsUntil() {
        return endedAt == null || !action.makesTokens() ? null : endedAt.plus(SECRETS_FOR);
    }

    public boolean offersSecrets() {
        Instant until = secretsUntil();
        return until != null && until.isAfter(Instant.now());
    }
}
