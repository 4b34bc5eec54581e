package dev.nomadacl.audit.pages;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Target;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Uuids;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** What the log is asked besides searches. A page and its API route both come here. */
@Component
final class Inquiries {
    private static final int PAGES_OF_ERRORS = 10;

    /** @param calls includes those that a summary stands for */
    record Cause(
            @Nullable Integer status,
            String method,
            String path,
            String message,
            long calls,
            Instant first,
            Instant last,
            long newestSeq) {
        Cause plus(Cause older) {
            return new Cause(status, method, path, message, calls + older.calls, older.first, last, newestSeq);
        }
    }

    /** @param complete false if there were too many errors, and only the newest are counted */
    record Causes(List<Cause> items, boolean complete) {}

    private final EventReader reader;
    private final AuditNotes notes;

    Inquiries(EventReader reader, AuditNotes notes) {
        this.reader = reader;
        this.notes = notes;
    }

    Mono<AuditEvent> event(String seq, Caller caller) {
        return (seq.matches("[1-9]\\d{0,8}") ? reader.get(Long.parseLong(seq)) : Mono.<AuditEvent>empty())
                .switchIfEmpty(Mono.error(
                        () -> new ResponseStatusException(HttpStatus.NOT_FOUND, "The log has no such event.")))
                .doOnNext(event -> notes.repeating(
                        Entry.success("audit.view", Attribution.to(caller)).on(new Target("audit", seq, null, null)),
                        caller.token().id()));
    }

    /** Failed Nomad calls, the most frequent cause first. */
    Mono<Causes> errors(String q, Caller caller) {
        notes.listed(caller, "audit");
        return reader.newestFirst(EventFilter.parse("action:nomad.error " + q), 0, Long.MAX_VALUE)
                .take(PAGES_OF_ERRORS + 1)
                .collectList()
                .map(pages -> new Causes(
                        grouped(pages.stream().limit(PAGES_OF_ERRORS).flatMap(List::stream)),
                        pages.size() <= PAGES_OF_ERRORS));
    }

    private static List<Cause> grouped(Stream<AuditEvent> newestFirst) {
        return newestFirst
                .map(Inquiries::causeOf)
                .collect(Collectors.toMap(
                        cause -> Arrays.asList(cause.status(), cause.method(), cause.path(), cause.message()),
                        cause -> cause,
                        Cause::plus))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(Cause::calls)
                        .thenComparingLong(Cause::newestSeq)
                        .reversed())
                .toList();
    }

    /** The same failure on different objects is one cause. */
    private static Cause causeOf(AuditEvent event) {
        Failure error = requireNonNullElse(event.error(), Failure.of(""));
        long calls = event.fact("repeats").asLong(1);
        return new Cause(
                error.status(),
                requireNonNullElse(error.method(), ""),
                withoutIds(requireNonNullElse(error.path(), "")),
                withoutIds(error.message()),
                calls,
                event.time(),
                event.time(),
                event.seq());
    }

    private static String withoutIds(String text) {
        return Uuids.mask(text).replace(Uuids.MASK, "{id}");
    }
}
