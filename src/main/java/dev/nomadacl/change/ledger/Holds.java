package dev.nomadacl.change.ledger;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/**
 * What the console is in the middle of changing. An object is held from before its call until its outcome is stored, so
 * that no two writers touch it at once and its event is not taken for an outside change. A token that has no accessor
 * yet is expected instead.
 */
@Component
public final class Holds {
    private final Map<Key, Object> holders = new HashMap<>();
    /** For each sign, how many expect an object that is newer than each index. */
    private final Map<Object, NavigableMap<Long, Integer>> expected = new HashMap<>();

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

    public void expect(Object sign) {
        expect(sign, 0);
    }

    public void stopExpecting(Object sign) {
        stopExpecting(sign, 0);
    }

    /**
     * @param sign a {@link Key} with the new object's name as its id, or a {@link TokenSpec}
     * @param afterIndex an object made at or before this Raft index is not the one
     */
    public synchronized void expect(Object sign, long afterIndex) {
        expected.computeIfAbsent(sign, first -> new TreeMap<>()).merge(afterIndex, 1, Integer::sum);
    }

    public synchronized void stopExpecting(Object sign, long afterIndex) {
        expected.computeIfPresent(sign, (same, counts) -> {
            counts.computeIfPresent(afterIndex, (index, count) -> count == 1 ? null : count - 1);
            return counts.isEmpty() ? null : counts;
        });
    }

    synchronized boolean isExpected(AclObject object) {
        return isExpected(new Key(object.kind(), object.name()), object)
                || (object instanceof Token token && isExpected(TokenSpec.of(token), token));
    }

    private boolean isExpected(Object sign, AclObject object) {
        NavigableMap<Long, Integer> counts = expected.get(sign);
        return counts != null && counts.firstKey() < object.createIndex();
    }
}
