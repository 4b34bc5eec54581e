package dev.nomadacl.audit;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Searches the log. A page and its API route both come here. */
@Component
public final class AuditSearch {
    private static final int LARGEST_UNFOLDED = 6;
    private static final int PAGES_SEARCHED_FOR_TEXT = 20;

    /**
     * @param before only events with a lower number are listed
     * @param views whether to include routine events that the filter does not ask for
     */
    public record Request(EventFilter filter, long before, int limit, boolean views, boolean folded) {}

    /** @param searchedTo the lowest number that was looked at, if there are lower ones that were not */
    private record Matches(RoaringBitmap numbers, @Nullable Long searchedTo, boolean complete) {}

    private final Store store;
    private final EventIndex index;
    private final EventReader reader;

    AuditSearch(Store store, EventIndex index, EventReader reader) {
        this.store = store;
        this.index = index;
        this.reader = reader;
    }

    public Mono<Long> newest() {
        return index.catchUp();
    }

    public Mono<Found> search(Request request) {
        return index.catchUp()
                .flatMap(newest -> request.filter().hasText()
                        ? store.read(sql -> candidates(sql, request, newest))
                                .flatMap(candidates -> withText(candidates, request, newest))
                                .flatMap(matches -> store.read(sql -> page(sql, request, matches, newest)))
                        : store.read(sql ->
                                page(sql, request, new Matches(candidates(sql, request, newest), null, true), newest)));
    }

    private RoaringBitmap candidates(Sql sql, Request request, long newest) {
        RoaringBitmap numbers = reader.select(sql, request.filter(), newest);
        if (!request.views() && !request.filter().asksForViews()) {
            numbers.andNot(index.find(sql, Terms.ROUTINE));
        }
        return numbers;
    }

    /** No index finds part of a word, so events are read, newest first, until there are enough to show. */
    private Mono<Matches> withText(RoaringBitmap candidates, Request request, long newest) {
        RoaringBitmap searched = EventReader.within(candidates, 1, Math.min(request.before(), newest + 1));
        RoaringBitmap found = new RoaringBitmap();
        return reader.pages(searched, request.filter(), true)
                .doOnNext(page -> page.forEach(event -> found.add((int) event.seq())))
                .index((number, page) -> number + 1)
                .takeUntil(pages -> pages >= PAGES_SEARCHED_FOR_TEXT && found.getCardinality() > request.limit())
                .last(0L)
                .map(pages -> pages * EventReader.PAGE < searched.getCardinality()
                        ? new Matches(found, (long) found.first(), false)
                        : new Matches(found, null, searched.equals(candidates)));
    }

    private Found page(Sql sql, Request request, Matches matches, long newest) {
        RoaringBitmap all = matches.numbers();
        RoaringBitmap errors = RoaringBitmap.and(all, index.find(sql, Terms.ERROR));
        RoaringBitmap left = EventReader.within(all, 1, Math.min(request.before(), newest + 1));
        List<Found.Row> rows = new ArrayList<>();
        while (rows.size() < request.limit() && !left.isEmpty()) {
            RoaringBitmap next = EventReader.newest(left, request.limit() - rows.size());
            List<AuditEvent> events = EventTable.numbered(sql, next);
            Collections.reverse(events);
            for (AuditEvent event : events) {
                if (left.contains((int) event.seq())) {
                    RoaringBitmap batch = request.folded() ? foldedWith(sql, event, all) : new RoaringBitmap();
                    left.andNot(batch);
                    if (batch.isEmpty()) {
                        rows.add(new Found.Row(event, null));
                    } else if (batch.last() == event.seq()) {
                        rows.add(new Found.Row(event, fold(sql, event, batch, errors)));
                    }
                }
            }
            left.andNot(next);
        }
        Long older = left.isEmpty()
                ? matches.searchedTo()
                : Long.valueOf(rows.get(rows.size() - 1).event().seq());
        return new Found(
                rows,
                all.getCardinality(),
                errors.getCardinality(),
                matches.complete(),
                older,
                newest,
                new Timeline(sql, index, newest).bars(all, errors));
    }

    /** Who took a batch's secrets matters too much to be folded away. */
    private RoaringBitmap foldedWith(Sql sql, AuditEvent event, RoaringBitmap matches) {
        if (event.batchId() == null || event.action().equals("batch.secrets")) {
            return new RoaringBitmap();
        }
        RoaringBitmap batch = index.find(sql, Terms.of("batch", event.batchId()));
        batch.and(matches);
        if (batch.getCardinality() > LARGEST_UNFOLDED) {
            batch.andNot(index.find(sql, Terms.of("action", "batch.secrets")));
            batch.and(index.find(sql, Terms.of("operation", event.batchId())));
        }
        return batch.getCardinality() > LARGEST_UNFOLDED && batch.contains((int) event.seq())
                ? batch
                : new RoaringBitmap();
    }

    private Found.Fold fold(Sql sql, AuditEvent newest, RoaringBitmap batch, RoaringBitmap errors) {
        RoaringBitmap first = index.find(sql, Terms.of("operation", requireNonNull(newest.batchId())))
                .limit(1);
        AuditEvent start = EventTable.numbered(sql, first).stream().findFirst().orElse(newest);
        return new Found.Fold(start, batch.getCardinality(), RoaringBitmap.andCardinality(batch, errors));
    }
}
