package dev.nomadacl.token;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first few of many in some order. Sorting a buffer now and then is quick whichever way they arrive, where a
 * heap is slowest for the usual case: newest first, from a scan that starts at the oldest.
 */
final class Best<T> {
    private static final int LEAST_BUFFER = 512;

    private final Comparator<T> order;
    private final Predicate<T> eligible;
    private final int wanted;
    private final List<T> kept = new ArrayList<>();
    private @Nullable T worstKept;
    private int total;
    private int contenders;

    Best(Comparator<T> order, Predicate<T> eligible, int wanted) {
        this.eligible = eligible;
        this.order = order;
        this.wanted = wanted;
    }

    void offer(T item) {
        total++;
        if (eligible.test(item)) {
            contenders++;
            keep(item);
        }
    }

    void merge(Best<T> other) {
        total += other.total;
        contenders += other.contenders;
        other.kept.forEach(this::keep);
    }

    /** All that were offered, eligible or not. */
    int total() {
        return total;
    }

    private void keep(T item) {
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
        return contenders > wanted;
    }
}
