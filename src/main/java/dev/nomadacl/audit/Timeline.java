package dev.nomadacl.audit;

import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Counts events in equal stretches of time. Each stretch is a range of numbers, so no event is read for it. */
record Timeline(Sql sql, EventIndex index, long newest) {
    private static final int BARS = 48;
    private static final List<Long> STEP_SECONDS = Stream.of(
                    "1s 2s 5s 10s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h 1d 2d 4d 7d 14d 30d 90d 365d".split(" ", -1))
            .map(step -> Durations.parse(step).toSeconds())
            .toList();

    List<Found.Bar> bars(RoaringBitmap events, RoaringBitmap errors) {
        List<AuditEvent> ends = events.isEmpty()
                ? List.of()
                : EventTable.numbered(sql, RoaringBitmap.bitmapOf(events.first(), events.last()));
        if (ends.isEmpty()) {
            return List.of();
        }
        long first = ends.get(0).time().getEpochSecond();
        long last = ends.get(ends.size() - 1).time().getEpochSecond();
        long step = STEP_SECONDS.stream()
                .filter(each -> last / each - first / each < BARS)
                .findFirst()
                .orElse(last - first);
        List<Found.Bar> bars = new ArrayList<>();
        long from = 1;
        for (long start = (last / step + 1 - BARS) * step; start <= last; start += step) {
            Instant end = Instant.ofEpochSecond(start + step);
            long to = start + step <= first
                    ? from
                    : Math.max(from, start + step > last ? newest + 1 : index.firstFrom(sql, end, newest));
            bars.add(new Found.Bar(
                    Instant.ofEpochSecond(start),
                    end,
                    events.rangeCardinality(from, to),
                    errors.rangeCardinality(from, to)));
            from = to;
        }
        return bars;
    }
}
