package dev.nomadacl.audit;

import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.node.ObjectNode;

/**
 * Events that nobody waits for: views, sign-ins, refusals and failed calls. They wait in memory while the database
 * fails, and those that repeat are recorded once and then as one summary a minute.
 */
@Component
public final class AuditNotes implements AutoCloseable {
    public static final Duration SUMMARY_EVERY = Duration.ofMinutes(1);

    private static final int MOST_WAITING = 5_000;
    private static final int MOST_KINDS_OF_REPEAT = 1_000;

    private record Repeats(Entry latest, int count) {
        /** The latest of them, with its own facts and the count. */
        Entry summary() {
            ObjectNode facts = Json.MAPPER.valueToTree(latest.after()) instanceof ObjectNode own
                    ? own
                    : Json.MAPPER.createObjectNode();
            return latest.with(facts.put("repeats", count));
        }
    }

    private final Store store;
    private final AuditLog log;
    private final Map<List<?>, Repeats> repeats = new HashMap<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger dropped = new AtomicInteger();
    private final Disposable timer;

    AuditNotes(Store store, AuditLog log) {
        this.store = store;
        this.log = log;
        long period = SUMMARY_EVERY.toMillis();
        this.timer = Schedulers.parallel().schedulePeriodically(this::summarise, period, period, TimeUnit.MILLISECONDS);
    }

    /** A list or a search. What was searched for is never recorded. */
    public void listed(Caller caller, String what) {
        repeating(
                Entry.success(what + ".list", Attribution.to(caller)),
                caller.token().id());
    }

    public void viewed(Caller caller, Target target) {
        repeating(
                Entry.success(target.type() + ".view", Attribution.to(caller)).on(target),
                List.of(caller.token().id(), target));
    }

    /** Entries with the same action, outcome and source are repeats of each other if {@code sameness} is equal too. */
    public synchronized void repeating(Entry entry, Object sameness) {
        List<?> key = keyOf(entry, sameness);
        Repeats earlier = repeats.get(key);
        repeats.put(key, new Repeats(entry, earlier == null ? 0 : earlier.count() + 1));
        if (earlier == null) {
            note(entry);
        }
    }

    /**
     * For something that repeats but must not happen unrecorded. The work is given the entry to record if it is the
     * first of its kind, and nothing if it is only counted for the summary.
     */
    public synchronized <T> Mono<T> recordingFirst(Entry entry, Object sameness, Function<List<Entry>, Mono<T>> work) {
        List<?> key = keyOf(entry, sameness);
        if (repeats.computeIfPresent(key, (same, earlier) -> new Repeats(entry, earlier.count() + 1)) != null) {
            return work.apply(List.of());
        }
        return work.apply(List.of(entry)).doOnSuccess(recorded -> remember(key, entry));
    }

    private synchronized void remember(List<?> key, Entry entry) {
        repeats.putIfAbsent(key, new Repeats(entry, 0));
    }

    private List<?> keyOf(Entry entry, Object sameness) {
        List<?> key = List.of(entry.action(), entry.outcome(), entry.by().source(), sameness);
        return repeats.size() < MOST_KINDS_OF_REPEAT || repeats.containsKey(key)
                ? key
                : List.of(entry.action(), entry.outcome());
    }

    public void note(Entry entry) {
        if (waiting.incrementAndGet() > MOST_WAITING) {
            waiting.decrementAndGet();
            dropped.incrementAndGet();
            return;
        }
        store.runEventually(sql -> log.append(sql, List.of(entry)))
                .doFinally(signal -> waiting.decrementAndGet())
                .subscribe();
    }

    /** Records the repeats counted so far, without waiting for the minute to end. */
    public synchronized void summarise() {
        if (dropped.get() > 0 && waiting.get() < MOST_WAITING) {
            String lost = Words.count(dropped.getAndSet(0), "event")
                    + " found no room to wait for the database. None was a change.";
            note(Entry.of("audit.overflow", Outcome.FAILURE, Attribution.CONSOLE)
                    .failing(Failure.of(lost)));
        }
        repeats.values().removeIf(each -> each.count() == 0);
        repeats.replaceAll((key, each) -> {
            note(each.summary());
            return new Repeats(each.latest(), 0);
        });
    }

    @Override
    public void close() {
        timer.dispose();
        summarise();
    }
}
