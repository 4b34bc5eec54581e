package dev.nomadacl.token;

import dev.nomadacl.access.Question;
import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.change.ledger.Gaps;
import dev.nomadacl.change.ledger.Known;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.grants.Questions;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.inventory.Gap;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Format;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.TimeRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Which tokens existed at a past moment, and with which grants: today's record with all later events undone. */
@Component
final class AsOf {
    /** @param policies the rules of each, by name */
    record Answer(Instant at, List<String> warnings, List<PastCluster.Row> items, Map<String, String> policies) {
        private Answer under(PastAccess access) {
            return new Answer(
                    at,
                    Stream.concat(warnings.stream(), access.warnings().stream()).toList(),
                    items.stream().filter(access::allows).toList(),
                    policies);
        }
    }

    private record Snapshot(long seq, List<Known> objects) {}

    private final Store store;
    private final AuditLog log;
    private final EventReader reader;
    private final Ledger ledger;
    private final Gaps gaps;
    private final Rulebooks rulebooks;

    AsOf(Store store, AuditLog log, EventReader reader, Ledger ledger, Gaps gaps, Rulebooks rulebooks) {
        this.store = store;
        this.log = log;
        this.reader = reader;
        this.ledger = ledger;
        this.gaps = gaps;
        this.rulebooks = rulebooks;
    }

    /** @param can a question, to keep only the tokens that it allowed then; or empty */
    Mono<Answer> at(String typed, String can) {
        return Mono.defer(() -> {
                    Vocabulary vocabulary = rulebooks.current().vocabulary();
                    Optional<Question> question = Optional.of(can.replaceFirst("^can:", ""))
                            .filter(text -> !text.isEmpty())
                            .map(text -> Questions.from(text, "can", vocabulary));
                    return at(typed)
                            .map(all -> question.map(
                                            asked -> all.under(new PastAccess(vocabulary, asked, all.policies())))
                                    .orElse(all));
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    private Mono<Answer> at(String typed) {
        return Mono.fromSupplier(() -> moment(typed))
                .delayUntil(this::requireBaselineBefore)
                .flatMap(moment -> snapshot()
                        .flatMap(now -> reader.newestFirst(
                                        EventFilter.parse("outcome:success -is:view time:>=" + moment), 0, now.seq())
                                .collect(
                                        () -> new PastCluster(moment, now.objects()),
                                        (past, page) -> page.forEach(past::undo)))
                        .zipWith(doubtsSince(moment).collectList())
                        .publishOn(Schedulers.boundedElastic())
                        .map(both -> answer(moment, both.getT1(), both.getT2())));
    }

    /** The ledger moves after a commit, in the order of the writes. Read in that order, it matches the log exactly. */
    private Mono<Snapshot> snapshot() {
        return store.write(sql -> {
            Snapshot now = new Snapshot(log.tip(sql).map(AuditEvent::seq).orElse(0L), new ArrayList<>());
            sql.afterCommit(() -> Stream.of(Kind.TOKEN, Kind.ROLE, Kind.POLICY)
                    .forEach(kind -> now.objects().addAll(ledger.all(kind))));
            return now;
        });
    }

    private Mono<Instant> requireBaselineBefore(Instant moment) {
        return events("action:inventory.baseline")
                .next()
                .map(AuditEvent::time)
                .defaultIfEmpty(Instant.now())
                .doOnNext(start -> {
                    if (!moment.isAfter(start)) {
                        throw new BadInput(
                                "at", "That is not known: the log begins at " + new Format().exact(start) + ".");
                    }
                });
    }

    /** Gaps, and rows that are no event. Such a row may have lost its time too, and then has the epoch. */
    private Flux<AuditEvent> doubtsSince(Instant moment) {
        return events("action:inventory.gap time:>=" + moment)
                .concatWith(events("action:" + AuditLog.UNREADABLE)
                        .filter(row ->
                                !row.time().isBefore(moment) || row.time().equals(Instant.EPOCH)));
    }

    private Flux<AuditEvent> events(String q) {
        return reader.oldestFirst(EventFilter.parse(q), 0, Long.MAX_VALUE).concatMapIterable(page -> page, 1);
    }

    private Answer answer(Instant moment, PastCluster past, List<AuditEvent> doubts) {
        List<String> warnings = new ArrayList<>();
        SortedSet<Long> unreadable = new TreeSet<>(past.unreadable());
        for (AuditEvent doubt : doubts) {
            if (RecordedStates.isGap(doubt.after())) {
                warningOf(Gaps.in(doubt), moment).ifPresent(warnings::add);
            } else {
                unreadable.add(doubt.seq());
            }
        }
        gaps.open().flatMap(gap -> warningOf(gap, moment)).ifPresent(warnings::add);
        if (past.hasMaskedGrants()) {
            warnings.add(
                    "The log masks a UUID in the name of a policy or a role, so some tokens may have held more than is shown.");
        }
        if (!unreadable.isEmpty()) {
            warnings.add("This answer may be wrong: it leaves out " + Words.count(unreadable.size(), "event")
                    + " that can no longer be read, the first being number " + unreadable.first()
                    + ". Verify the log.");
        }
        past.doubtfulRoles()
                .forEach(
                        role -> warnings.add(
                                "The role " + role
                                        + " has been deleted since. A token that was changed or revoked after that is shown without it."));
        return new Answer(moment, warnings, past.rows(), past.rules());
    }

    private static Optional<String> warningOf(Gap gap, Instant moment) {
        Format format = new Format();
        return gap.from().isAfter(moment)
                ? Optional.empty()
                : Optional.of("The console could not see the cluster from " + format.exact(gap.from()) + " to "
                        + format.exact(gap.to()) + ", so changes made in that gap may be missing. " + gap.cause());
    }

    private static Instant moment(String typed) {
        Instant now = Instant.now();
        Instant moment;
        try {
            moment = TimeRange.past(new Query.Term(false, "at", typed), now).from();
        } catch (BadInput e) {
            throw new BadInput(
                    "at", "Give the moment in UTC, as 2027-01-31 or 2027-01-31T12:00, or as a time ago such as 7d.");
        }
        if (moment.isAfter(now)) {
            throw new BadInput("at", "That moment is still to come. Times are in UTC.");
        }
        return moment;
    }
}
