package dev.nomadacl.audit;

import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.roaringbitmap.RoaringBitmap;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads the log a page at a time, so that a slow reader holds neither a connection nor a thread. */
@Component
public final class EventReader {
    static final int PAGE = 1_000;

    /** The text of a larger page would be a huge object to the garbage collector of a small heap, and slow it down. */
    private static final int SCAN_PAGE = 250;

    private final Store store;
    private final EventIndex index;

    EventReader(Store store, EventIndex index) {
        this.store = store;
        this.index = index;
    }

    public Mono<AuditEvent> get(long seq) {
        return store.read(sql -> EventTable.numbered(sql, RoaringBitmap.bitmapOf(Math.toIntExact(seq))))
                .flatMapIterable(found -> found)
                .next();
    }

    /** Those above {@code after} and no higher than {@code upTo}. Without a filter, the index has no say in it. */
    public Flux<List<AuditEvent>> oldestFirst(EventFilter filter, long after, long upTo) {
        return filter.isEmpty()
                ? scan(after, upTo)
                : candidates(filter, after, upTo).flatMapMany(numbers -> pages(numbers, filter, false));
    }

    public Flux<List<AuditEvent>> newestFirst(EventFilter filter, long after, long upTo) {
        return candidates(filter, after, upTo).flatMapMany(numbers -> pages(numbers, filter, true));
    }

    /** Pages of those numbered events that have the filter's free text. */
    Flux<List<AuditEvent>> pages(RoaringBitmap numbers, EventFilter filter, boolean newestFirst) {
        int total = numbers.getCardinality();
        return Flux.range(0, (total + PAGE - 1) / PAGE)
                .concatMap(
                        page -> inTurn(page, sql -> {
                            int from = newestFirst ? Math.max(0, total - (page + 1) * PAGE) : page * PAGE;
                            int to = newestFirst ? total - page * PAGE : Math.min(total, from + PAGE);
                            List<AuditEvent> events = EventTable.numbered(sql, ranked(numbers, from, to));
                            events.removeIf(event -> !filter.matchesText(event));
                            if (newestFirst) {
                                Collections.reverse(events);
                            }
                            return events;
                        }),
                        0);
    }

    /** Those that meet all of the filter but its free text. */
    RoaringBitmap select(Sql sql, EventFilter filter, long newest) {
        RoaringBitmap numbers = within(index.find(sql, Terms.ANY), 1, newest + 1);
        for (EventFilter.Exact exact : filter.exacts) {
            narrow(
                    numbers,
                    exact.negated(),
                    RoaringBitmap.or(exact.terms().stream()
                            .map(term -> index.find(sql, term))
                            .iterator()));
        }
        for (EventFilter.Period period : filter.periods) {
            long from = index.firstFrom(sql, period.range().from(), newest);
            long to = index.firstFrom(sql, period.range().to(), newest);
            narrow(numbers, period.negated(), RoaringBitmap.bitmapOfRange(from, Math.max(from, to)));
        }
        return numbers;
    }

    /** The highest numbers of the set. */
    static RoaringBitmap newest(RoaringBitmap numbers, int most) {
        int total = numbers.getCardinality();
        return ranked(numbers, Math.max(0, total - most), total);
    }

    private static RoaringBitmap ranked(RoaringBitmap numbers, int from, int to) {
        return from == to ? new RoaringBitmap() : within(numbers, numbers.select(from), numbers.select(to - 1) + 1L);
    }

    static RoaringBitmap within(RoaringBitmap numbers, long from, long to) {
        return RoaringBitmap.and(numbers, RoaringBitmap.bitmapOfRange(from, Math.max(from, to)));
    }

    private static void narrow(RoaringBitmap numbers, boolean negated, RoaringBitmap by) {
        if (negated) {
            numbers.andNot(by);
        } else {
            numbers.and(by);
        }
    }

    private Mono<RoaringBitmap> candidates(EventFilter filter, long after, long upTo) {
        return index.catchUp()
                .flatMap(newest -> store.read(sql ->
                        within(select(sql, filter, newest), Math.min(after, newest) + 1, Math.min(upTo, newest) + 1)));
    }

    private Flux<List<AuditEvent>> scan(long after, long upTo) {
        return inTurn(0, sql -> EventTable.after(sql, after, upTo, SCAN_PAGE)).expand(page -> {
            if (page.size() < SCAN_PAGE) {
                return Mono.empty();
            }
            long last = page.get(SCAN_PAGE - 1).seq();
            return inTurn(1, sql -> EventTable.after(sql, last, upTo, SCAN_PAGE));
        });
    }

    private <T> Mono<T> inTurn(int page, Function<Sql, T> query) {
        return page == 0 ? store.read(query) : store.giveWay().then(store.read(query));
    }
}
