package dev.nomadacl.grants;

import dev.nomadacl.nomad.AclObject;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Picks what a page has room for. */
public final class ByName {
    private ByName() {}

    /** The first few by name, without sorting them all. */
    public static <T extends AclObject> List<T> first(Collection<T> objects, int most) {
        Comparator<AclObject> order = Comparator.comparing(AclObject::name).thenComparing(AclObject::id);
        PriorityQueue<T> best = new PriorityQueue<>(order.reversed());
        for (T object : objects) {
            if (best.size() < most) {
                best.add(object);
            } else if (order.compare(object, best.element()) < 0) {
                best.remove();
                best.add(object);
            }
        }
        return best.stream().sorted(order).toList();
    }
}
