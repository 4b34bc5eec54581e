package dev.nomadacl.replica;

import dev.nomadacl.store.LockHolder;
import dev.nomadacl.store.WriterLock;
import dev.nomadacl.text.Ids;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** Waits until this console is the only one that can write, to the database or to Nomad. */
final class Turn implements AutoCloseable {
    private final String id = Ids.next();
    private final WriterLock lock;
    private final ReplicaSettings settings;
    private final Duration drain;
    private final LastRun lastRun;

    Turn(WriterLock lock, ReplicaSettings settings, Duration requestTimeout, Path data) throws IOException {
        this.lock = lock;
        this.settings = settings;
        this.drain = WriterLock.LEASE.plus(requestTimeout);
        this.lastRun = new LastRun(data, id);
    }

    Mono<Void> await(int port, String relayKey, String signingKey, Consumer<String> say) {
        return lock.compete(new LockHolder(id, settings.address(port), relayKey, signingKey, drain))
                .filter(this::mustWait)
                .map(win -> win.predecessor().drain())
                .doOnNext(wait -> say.accept("Taking over in " + wait.toSeconds()
                        + " s, when the last replica's calls to Nomad have run out"))
                .flatMap(Mono::delay)
                .then();
    }

    /** A console that is started again in its predecessor's place goes on at once, as it does on its own database. */
    private boolean mustWait(WriterLock.Win win) {
        LockHolder predecessor = win.predecessor();
        return !predecessor.drain().isZero() && !(win.atOnce() && lastRun.hasEnded(predecessor.id()));
    }

    @Override
    public void close() throws IOException {
        lastRun.close();
    }
}
