package dev.nomadacl.token;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first few of many in some order. Sorting a buffer now and then is quick whichever way they arrive, where a
 * heap is slowest for the usual case: newest first, from a scan that starts at the oldest.
 */
final class Best<T> {
    private static final int LEAST_BUFFER = 512;

    private final Comparator<T> order;
    private final int wanted;
    private final List<T> kept = new ArrayList<>();
    private @Nullable T worstKept;
    private int offered;

    Best(Comparator<T> order, int wanted) {
        this.order = order;
        this.wanted = wanted;
    }

    void offer(T item) {
        offered++;
        if (worstKept == null || order.compare(item, worstKept) < 0) {
            kept.add(item);
            if (kept.size() - wanted > Math.max(wanted, LEAST_BUFFER)) {
                worstKept = sorted().get(wanted - 1);
            }
        }
    }

    List<T> sorted() {
        kept.sort(order);
        kept.subList(Math.min(wanted, kept.size()), kept.size()).clear();
        return kept;
    }

    boolean leftSomeOut() {
        return offered > wanted;
    }
}
