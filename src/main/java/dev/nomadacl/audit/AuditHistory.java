package dev.nomadacl.audit;

import dev.nomadacl.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.roaringbitmap.RoaringBitmap;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What the log says of one object, or of late, for pages other than its own. */
@Component
public final class AuditHistory {
    private static final int MOST_EVENTS = 50;
    private static final Comparator<AuditEvent> NEWEST_FIRST =
            Comparator.comparingLong(AuditEvent::seq).reversed();

    private final Store store;
    private final EventIndex index;
    private final EventReader reader;

    AuditHistory(Store store, EventIndex index, EventReader reader) {
        this.store = store;
        this.index = index;
        this.reader = reader;
    }

    /** The newest events about it other than views, newest first. */
    public Mono<List<AuditEvent>> of(String type, String id) {
        return about(type, id, "-is:view");
    }

    /** The newest events about it, and behind them any older successes of the given actions. */
    public Mono<List<AuditEvent>> withMilestones(String type, String id, List<String> actions) {
        return of(type, id)
                .flatMap(recent -> recent.size() < MOST_EVENTS
                        ? Mono.just(recent)
                        : Flux.fromIterable(actions)
                                .concatMap(action -> about(type, id, "outcome:success action:" + action))
                                .startWith(List.of(recent))
                                .concatMapIterable(events -> events)
                                .distinct(AuditEvent::seq)
                                .collectSortedList(NEWEST_FIRST));
    }

    /** The changes of it that were made and have a number below {@code before}, newest first. */
    public Mono<List<AuditEvent>> changesOf(String type, String id, long before, int most) {
        // The index remembers a row as it was written, which an edited one no longer is.
        return newest(
                filter(id, "-is:view outcome:success action:" + type),
                isAbout(type, id).and(event -> event.outcome() == Outcome.SUCCESS),
                before,
                most);
    }

    public Mono<List<AuditEvent>> recentActivity(int most) {
        return newest(EventFilter.parse("outcome:success -is:view"), event -> true, Long.MAX_VALUE, most);
    }

    public Mono<List<AuditEvent>> recentErrors(int most) {
        return newest(EventFilter.parse("is:error"), event -> true, Long.MAX_VALUE, most);
    }

    private Mono<List<AuditEvent>> about(String type, String id, String q) {
        return newest(filter(id, q), isAbout(type, id), Long.MAX_VALUE, MOST_EVENTS);
    }

    private static EventFilter filter(String id, String q) {
        EventFilter filter = EventFilter.parse(q);
        filter.exacts.add(new EventFilter.Exact(false, List.of(Terms.of("id", id))));
        return filter;
    }

    /** The index ignores case and type, so two objects can share an entry in it. */
    private static Predicate<AuditEvent> isAbout(String type, String id) {
        return event -> event.target() != null
                && event.target().type().equals(type)
                && id.equals(event.target().id());
    }

    private Mono<List<AuditEvent>> newest(EventFilter filter, Predicate<AuditEvent> wanted, long before, int most) {
        return index.catchUp()
                .flatMap(newest -> store.read(sql -> {
                    RoaringBitmap left = reader.select(sql, filter, newest);
                    left.remove(Math.min(before, newest + 1), newest + 1);
                    List<AuditEvent> found = new ArrayList<>();
                    while (found.size() < most && !left.isEmpty()) {
                        RoaringBitmap next = EventReader.newest(left, most - found.size());
                        EventTable.numbered(sql, next).stream().filter(wanted).forEach(found::add);
                        left.andNot(next);
                    }
                    found.sort(NEWEST_FIRST);
                    return found;
                }));
    }
}
