package dev.nomadacl.audit.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.text.Json;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Prints each event for a log shipper. It follows the stored log, so a blocked pipe holds up no write. */
@Component
class StandardOutput implements SmartLifecycle {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    private static final Duration PATIENCE_AT_SHUTDOWN = Duration.ofSeconds(5);

    private final AuditLog log;
    private final EventReader reader;
    private final @Nullable ExportFormat format;
    private volatile long printed;
    private volatile boolean stopping;
    private volatile @Nullable Mono<Void> following;

    StandardOutput(AuditLog log, EventReader reader, @Value("${console.audit.stdout:}") String format) {
        this.log = log;
        this.reader = reader;
        this.format = format.isEmpty()
                ? null
                : ExportFormat.named(format)
                        .filter(named -> named != ExportFormat.CSV)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "Set CONSOLE_AUDIT_STDOUT to jsonl or ocsf, or leave it out."));
    }

    @Override
    public void start() {
        if (format != null) {
            Mono<Void> loop = Mono.delay(LOOK_EVERY)
                    .then(printNew())
                    .repeat(() -> !stopping)
                    .then(printNew())
                    .cache();
            following = loop;
            loop.subscribe();
        }
    }

    private Mono<Void> printNew() {
        return Flux.defer(() -> {
                    long last = log.lastWritten();
                    return last <= printed
                            ? Flux.empty()
                            : reader.oldestFirst(
                                    EventFilter.parse(""), Math.max(printed, log.firstWritten() - 1), last);
                })
                .publishOn(Schedulers.boundedElastic(), 1)
                .doOnNext(page -> page.forEach(this::print))
                .onErrorComplete(StoreException.class)
                .then();
    }

    /** As bytes, since the stream's own encoding may not be UTF-8, and at once, so that no other line cuts in. */
    private void print(AuditEvent event) {
        String line = format == ExportFormat.OCSF ? Json.write(Ocsf.of(event)) : CanonicalForm.of(event);
        System.out.writeBytes((line + "\n").getBytes(UTF_8));
        printed = event.seq();
    }

    @Override
    public void stop(Runnable stopped) {
        stop();
        requireNonNull(following)
                .take(PATIENCE_AT_SHUTDOWN)
                .doFinally(signal -> stopped.run())
                .subscribe();
    }

    @Override
    public void stop() {
        stopping = true;
    }

    @Override
    public boolean isRunning() {
        return following != null && !stopping;
    }

    @Override
    public int getPhase() {
        return Checkpoints.PHASE - 1;
    }
}
