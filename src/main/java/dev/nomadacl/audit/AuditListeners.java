package dev.nomadacl.audit;

import dev.nomadacl.nomad.FailedCall;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.signin.SigninEvent;
import dev.nomadacl.text.Uuids;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;

/** Records what the packages beneath the log announce. */
@Component
class AuditListeners {
    private static final int PATH_LENGTH = 200;

    private final AuditNotes notes;

    AuditListeners(AuditNotes notes) {
        this.notes = notes;
    }

    /** A write that may have reached Nomad is always recorded by itself. Reads, and writes that are waiting out an outage, repeat. */
    @EventListener
    void on(FailedCall call) {
        NomadException failure = call.failure();
        Attribution by =
                call.context().<Attribution>getOrEmpty(Attribution.class).orElse(Attribution.CONSOLE);
        Failure error = new Failure(failure.nomadStatus(), call.method().name(), call.path(), failure.nomadMessage());
        Entry entry = Entry.of("nomad.error", Outcome.FAILURE, by).failing(error);
        if (by.operationId() != null && !HttpMethod.GET.equals(call.method()) && !failure.isPassing()) {
            notes.note(entry);
        } else {
            notes.repeating(
                    entry,
                    List.of(
                            call.method(),
                            Uuids.mask(call.path()),
                            failure.why(),
                            String.valueOf(failure.nomadStatus())));
        }
    }

    @EventListener
    void on(SigninEvent.SignedIn event) {
        Caller caller = event.caller();
        Map<String, String> facts = new TreeMap<>(Map.of("level", caller.level().label()));
        if (event.authMethod() != null) {
            facts.put("authMethod", event.authMethod());
        }
        notes.note(Entry.success("session.signin", Attribution.to(caller)).with(facts));
    }

    @EventListener
    void on(SigninEvent.SignedOut event) {
        notes.note(Entry.success("session.signout", Attribution.to(event.caller())));
    }

    @EventListener
    void on(SigninEvent.Failed event) {
        Entry entry = Entry.of("session.signin", Outcome.DENIED, Attribution.to(event.origin()))
                .failing(Failure.of(event.why()));
        notes.repeating(entry, event);
    }

    @EventListener
    void on(SigninEvent.Refused event) {
        Caller caller = event.caller();
        Attribution by = caller == null ? Attribution.to(event.origin()) : Attribution.to(caller);
        // Escapes could hide a secret from the mask, so a path is kept only up to the first.
        String path = Uuids.mask(event.path().replaceFirst("%.*", "…"));
        Failure error =
                new Failure(403, event.method(), path.substring(0, Math.min(path.length(), PATH_LENGTH)), event.why());
        notes.repeating(
                Entry.of("request.refuse", Outcome.DENIED, by).failing(error),
                caller == null ? by : List.of(by, error));
    }
}
