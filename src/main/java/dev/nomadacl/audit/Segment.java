package dev.nomadacl.audit;

import dev.nomadacl.text.Hashes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * The index of up to 65,536 consecutive events. For each term it has the runs of events that carry it, as the term's
 * hash and two offsets. The runs are spread over buckets by that hash, so a search reads one bucket.
 */
final class Segment {
    static final int BUCKETS = 1_024;

    private static final int BITS = 16;
    private static final int RUN_BYTES = Long.BYTES + 2 * Character.BYTES;

    private final int number;
    private final ByteBuffer[] buckets = new ByteBuffer[BUCKETS];
    private long newest;

    Segment(int number) {
        this.number = number;
        this.newest = Math.max(0, ((long) number << BITS) - 1);
        Arrays.setAll(buckets, bucket -> ByteBuffer.allocate(4 * RUN_BYTES));
    }

    static int numberOf(long seq) {
        return Math.toIntExact(seq) >>> BITS;
    }

    static long hash(String term) {
        return HexFormat.fromHexDigitsToLong(Hashes.sha256(term), 0, 16);
    }

    static int bucketOf(long hash) {
        return Math.floorMod(hash, BUCKETS);
    }

    /** Adds the events that a bucket of segment {@code number} has for the hash. */
    static void collect(int number, ByteBuffer runs, long hash, RoaringBitmap found) {
        long base = (long) number << BITS;
        for (int at = 0; at < runs.limit(); at += RUN_BYTES) {
            if (runs.getLong(at) == hash) {
                long first = base + runs.getChar(at + Long.BYTES);
                long last = base + runs.getChar(at + RUN_BYTES - Character.BYTES);
                if (first == last) {
                    found.add((int) first);
                } else {
                    found.add(first, last + 1);
                }
            }
        }
    }

    int number() {
        return number;
    }

    synchronized long newest() {
        return newest;
    }

    synchronized void add(List<AuditEvent> events) {
        Map<String, Long> hashes = new HashMap<>();
        for (AuditEvent event : events) {
            Terms.of(event).forEach(term -> add(hashes.computeIfAbsent(term, Segment::hash), (char) event.seq()));
            newest = event.seq();
        }
    }

    synchronized RoaringBitmap find(long hash) {
        RoaringBitmap found = new RoaringBitmap();
        collect(number, buckets[bucketOf(hash)].duplicate().flip(), hash, found);
        return found;
    }

    synchronized byte[] bytes(int bucket) {
        return Arrays.copyOf(buckets[bucket].array(), buckets[bucket].position());
    }

    private void add(long hash, char offset) {
        int bucket = bucketOf(hash);
        ByteBuffer runs = buckets[bucket];
        int lastOffsetAt = runs.position() - Character.BYTES;
        if (lastOffsetAt > 0
                && runs.getLong(runs.position() - RUN_BYTES) == hash
                && offset - runs.getChar(lastOffsetAt) <= 1) {
            runs.putChar(lastOffsetAt, offset);
            return;
        }
        if (!runs.hasRemaining()) {
            buckets[bucket] = ByteBuffer.allocate(2 * runs.capacity()).put(runs.flip());
        }
        buckets[bucket].putLong(hash).putChar(offset).putChar(offset);
    }
}
