package dev.nomadacl.audit.proof;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Head;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Signs the log: at intervals while it grows, at shutdown, and when asked. */
@Component
public final class Checkpoints implements SmartLifecycle {
    static final String ACTION = "audit.checkpoint";

    /** Lower than that of batches, so that at shutdown their last events are signed too. */
    public static final int PHASE = 50;

    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
    private static final Duration PATIENCE_AT_SHUTDOWN = Duration.ofSeconds(5);

    /** @param previous the number of the checkpoint that was on file when this one was made, or 0 */
    @JsonPropertyOrder({"previous", "key", "signature"})
    record Seal(long previous, String key, String signature) {}

    private final Store store;
    private final AuditLog log;
    private final AuditNotes notes;
    private final SigningKey key;
    private final CheckpointCopies copies;
    private final Duration every;
    private final AtomicReference<List<Head>> announced;
    private volatile List<Head> expected = List.of();
    private volatile long previous;
    private volatile @Nullable Disposable timer;

    Checkpoints(
            Store store,
            AuditLog log,
            AuditNotes notes,
            SigningKey key,
            CheckpointCopies copies,
            @Value("${console.audit.checkpoint-every:1m}") Duration every) {
        if (every.isZero() || every.isNegative()) {
            throw new IllegalArgumentException("Set CONSOLE_AUDIT_CHECKPOINT_EVERY to a time above zero, such as 1m.");
        }
        this.store = store;
        this.log = log;
        this.notes = notes;
        this.key = key;
        this.copies = copies;
        this.every = every;
        this.announced = new AtomicReference<>(expectWhatIsOnFile());
    }

    /** Called once the console serves. One that never got that far has nothing of its own to sign. */
    public void begin() {
        timer = Mono.delay(every).then(signAndAnnounce()).repeat().subscribe();
    }

    /** For a standby: puts the active replica's newest checkpoint on file, so that it too would notice a lost tail. */
    public Mono<Void> copyNewest() {
        return Mono.fromSupplier(this::expectWhatIsOnFile)
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(heads -> store.read(sql -> log.newestFrom(sql, heads, ACTION)))
                .flatMap(Mono::justOrEmpty)
                .publishOn(Schedulers.boundedElastic())
                .doOnNext(checkpoint -> {
                    copies.keep(checkpoint);
                    expect(List.of(Head.of(checkpoint)));
                })
                // If the database or a file cannot be read now, what is already expected stands.
                .onErrorComplete()
                .then();
    }

    /** Adds the events and makes sure that the log ends in a checkpoint, which it gives once that is on disk. */
    public Mono<AuditEvent> signAfter(List<Entry> entries) {
        return store.write(sql -> {
                    log.append(sql, entries);
                    return log.tip(sql).filter(this::isOurCheckpoint).orElseGet(() -> sign(sql));
                })
                .publishOn(Schedulers.boundedElastic())
                .doOnNext(copies::keep)
                // Goes on if the caller leaves, so that a checkpoint in the log is on file too.
                .cache();
    }

    /** Adds to what is expected, so that a standby forgets nothing if its files are removed. */
    private List<Head> expectWhatIsOnFile() {
        return expect(Stream.concat(expected.stream(), copies.heads().stream())
                .distinct()
                .toList());
    }

    private List<Head> expect(List<Head> heads) {
        previous = Head.highest(heads);
        expected = heads;
        log.expect(heads);
        return heads;
    }

    private boolean isOurCheckpoint(AuditEvent event) {
        return event.action().equals(ACTION) && String.valueOf(event.after()).contains(key.fingerprint());
    }

    private AuditEvent sign(Sql sql) {
        Entry unsigned = Entry.success(ACTION, Attribution.CONSOLE).with(new Seal(previous, key.fingerprint(), ""));
        AuditEvent checkpoint = log.appendSealed(
                sql,
                unsigned,
                (event, previousHash) -> event.withAfter(Json.write(
                        new Seal(previous, key.fingerprint(), key.sign(previousHash + CanonicalForm.of(event))))));
        previous = checkpoint.seq();
        return checkpoint;
    }

    /** Checkpoints made on request are announced with the next interval's, so that polling cannot flood the output. */
    private Mono<AuditEvent> signAndAnnounce() {
        return Mono.defer(() -> signAfter(List.of()))
                .doOnNext(checkpoint -> {
                    Head head = Head.of(checkpoint);
                    if (!announced.getAndSet(List.of(head)).contains(head)) {
                        LOG.info("Audit checkpoint {}", CanonicalForm.of(checkpoint));
                    }
                })
                // The store has said that it is failing, and the next interval tries again.
                .onErrorComplete();
    }

    @Override
    public void start() {}

    @Override
    public void stop(Runnable stopped) {
        stop();
        notes.summarise();
        signAndAnnounce()
                .take(PATIENCE_AT_SHUTDOWN)
                .doFinally(signal -> stopped.run())
                .subscribe();
    }

    @Override
    public void stop() {
        Optional.ofNullable(timer).ifPresent(Disposable::dispose);
        timer = null;
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
