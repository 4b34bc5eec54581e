package dev.nomadacl.change.ledger;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * What the console is in the middle of changing. An object is held from before its call until its outcome is stored, so
 * that no two writers touch it at once and its event is not taken for an outside change. A token that has no accessor
 * yet is expected instead.
 */
@Component
public final class Holds {
    private final Map<Key, Object> holders = new HashMap<>();
    private final Map<Object, Integer> expected = new HashMap<>();

    /** Takes all of them or none. It never waits, so two writers cannot deadlock. */
    public synchronized boolean take(Object holder, List<Key> keys) {
        if (keys.stream().anyMatch(key -> !holder.equals(holders.getOrDefault(key, holder)))) {
            return false;
        }
        keys.forEach(key -> holders.put(key, holder));
        return true;
    }

    public synchronized void release(Object holder, Collection<Key> keys) {
        keys.forEach(key -> holders.remove(key, holder));
    }

    public synchronized boolean isHeld(Key key) {
        return holders.containsKey(key);
    }

    /** @param sign a {@link Key} with the new object's name as its id, or a {@link TokenSpec} */
    public synchronized void expect(Object sign) {
        expected.merge(sign, 1, Integer::sum);
    }

    public synchronized void stopExpecting(Object sign) {
        expected.computeIfPresent(sign, (same, count) -> count == 1 ? null : count - 1);
    }

    synchronized boolean isExpected(AclObject object) {
        return expected.containsKey(new Key(object.kind(), object.name()))
                || (object instanceof Token token && expected.containsKey(TokenSpec.of(token)));
    }
}
