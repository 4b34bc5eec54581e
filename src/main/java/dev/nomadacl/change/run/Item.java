package dev.nomadacl.change.run;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.change.plan.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task of a batch, and what has become of it.
 *
 * @param sentAt when it was last cleared for sending; a call for it went out within {@link #CLEARANCE} of that, if at all
 * @param made the accessor of the token that it made. In a rotation that is only the first of its two steps
 * @param doubts how often it was sent with no clear answer and turned out not to have been applied
 * @param adopted whether its token was found in Nomad after the reply was lost
 */
public record Item(
        int position,
        Task task,
        State state,
        @Nullable Instant sentAt,
        @Nullable String made,
        @Nullable String message,
        int doubts,
        boolean adopted) {

    static final Duration CLEARANCE = Duration.ofMinutes(1);

    public enum State {
        PENDING,
        /** It may have been sent. If it is still like this when no call is in flight, it has to be settled. */
        SENDING,
        SUCCEEDED,
        FAILED,
        UNKNOWN,
        /** A copy that landed after its item had been sent again. */
        SURPLUS;

        @JsonValue
        public String label() {
            return this == SENDING ? PENDING.label() : name().toLowerCase(Locale.ROOT);
        }
    }

    static Item pending(int position, Task task) {
        return new Item(position, task, State.PENDING, null, null, null, 0, false);
    }

    Item in(State newState, @Nullable String why) {
        return new Item(position, task, newState, sentAt, made, why, doubts, adopted);
    }

    Item cleared(Instant now) {
        return new Item(position, task, State.SENDING, now, made, message, doubts, adopted);
    }

    Item having(String accessor, boolean byAdoption) {
        return new Item(position, task, state, sentAt, accessor, message, doubts, byAdoption);
    }

    Item doubtedOnceMore() {
        return new Item(position, task, state, sentAt, made, message, doubts + 1, adopted);
    }

    /** The tokens that it holds, or may hold, while it is worked on. */
    List<Key> keys() {
        return Stream.of(task.subject(), task.keeps(), made)
                .filter(Objects::nonNull)
                .map(Key::token)
                .toList();
    }
}
