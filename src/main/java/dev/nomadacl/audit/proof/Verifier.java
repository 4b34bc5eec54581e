package dev.nomadacl.audit.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.signin.Caller;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Checks the stored log, exactly as an export of it would be checked. */
@Component
public final class Verifier {
    private final Checkpoints checkpoints;
    private final EventReader reader;
    private final SigningKey key;
    private final AuditLog log;

    Verifier(Checkpoints checkpoints, EventReader reader, SigningKey key, AuditLog log) {
        this.checkpoints = checkpoints;
        this.reader = reader;
        this.key = key;
        this.log = log;
    }

    public Mono<Verdict> verify(Caller caller) {
        return checkpoints
                .signAfter(List.of())
                .flatMap(checkpoint -> check(checkpoint.seq()))
                .delayUntil(verdict -> log.record(entryFor(verdict, caller)));
    }

    private Mono<Verdict> check(long upTo) {
        return reader.oldestFirst(EventFilter.parse(""), 0, upTo)
                .publishOn(Schedulers.boundedElastic(), 1)
                .collect(
                        () -> new ChainCheck(key.publicKey()),
                        (check, page) -> page.forEach(
                                event -> check.accept(CanonicalForm.of(event).getBytes(UTF_8))))
                .map(check -> check.end(upTo));
    }

    private static Entry entryFor(Verdict verdict, Caller caller) {
        Entry entry = Entry.of(
                        "audit.verify", verdict.valid() ? Outcome.SUCCESS : Outcome.FAILURE, Attribution.to(caller))
                .with(Map.of("events", verdict.events()));
        return verdict.valid()
                ? entry
                : entry.failing(Failure.of(verdict.problems().get(0).message()));
    }
}
