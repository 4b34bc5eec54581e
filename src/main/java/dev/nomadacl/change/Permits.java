package dev.nomadacl.change;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.nomad.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The check that every write passes before its intent is stored: the read-only switch, and the rule for reasons. */
@Component
public final class Permits {
    private final ReadOnly readOnly;
    private final Reasons reasons;
    private final AuditNotes notes;

    Permits(ReadOnly readOnly, Reasons reasons, AuditNotes notes) {
        this.readOnly = readOnly;
        this.reasons = reasons;
        this.notes = notes;
    }

    /**
     * Completes if the write may go ahead. Otherwise it is recorded as denied, and refused.
     *
     * @param asked the write's action, and on whose behalf and to what it would be made
     * @param reason null for work that carries on an earlier change, whose reason stands
     */
    public Mono<Void> check(Kind kind, Entry asked, @Nullable String reason) {
        return Mono.defer(() -> {
            String locked = readOnly.why(kind);
            if (locked != null) {
                return deny(asked, locked, Refused.forbidden(locked));
            }
            String fault = reason == null ? null : reasons.faultIn(reason);
            return fault == null ? Mono.empty() : deny(asked, fault, Refused.invalid("reason", fault));
        });
    }

    private Mono<Void> deny(Entry asked, String why, Refused refusal) {
        Entry denied = Entry.of(asked.action(), Outcome.DENIED, asked.by()).failing(Failure.of(why));
        notes.repeating(
                asked.target() == null ? denied : denied.on(asked.target()),
                Arrays.asList(asked.by().actor(), asked.target(), why));
        return Mono.error(refusal);
    }
}
