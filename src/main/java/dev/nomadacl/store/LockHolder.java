package dev.nomadacl.store;

import java.time.Duration;

/**
 * What the holder of the {@link WriterLock} tells the other replicas about itself.
 *
 * @param id new at each start
 * @param address where it takes relayed requests, or empty
 * @param relayKey shows that a request, or a reply, comes from something that can read this database
 * @param signingKey the fingerprint of the key that signs its checkpoints
 * @param drain how long its calls may go on after it has lost the lock; zero once it has stopped cleanly
 */
public record LockHolder(String id, String address, String relayKey, String signingKey, Duration drain) {
    @Override
    public String toString() {
        return id;
    }
}
