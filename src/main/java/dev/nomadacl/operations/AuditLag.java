package dev.nomadacl.operations;

import dev.nomadacl.store.Store;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * How long an event takes to reach the disk. A scrape sends an empty transaction down the queue that events take. While
 * that is stuck no other is sent, and the lag is its age.
 */
@Component
class AuditLag implements Readings {
    private record Probe(long sent, CompletableFuture<Long> stored) {}

    private final Store store;
    private volatile Probe latest = new Probe(0, CompletableFuture.completedFuture(0L));

    AuditLag(Store store, MeterRegistry registry) {
        this.store = store;
        Gauge.builder("console.audit.lag.seconds", this::seconds)
                .description("Time that an audit event waits until it is on disk")
                .register(registry);
    }

    @Override
    public synchronized Mono<Void> take() {
        if (latest.stored().isDone()) {
            latest = new Probe(
                    System.nanoTime(),
                    store.runEventually(sql -> sql.list("select 1", (row, n) -> n))
                            .onErrorComplete()
                            .then(Mono.fromSupplier(System::nanoTime))
                            .toFuture());
        }
        return Mono.fromFuture(latest.stored(), true).then();
    }

    private double seconds() {
        Probe probe = latest;
        return (probe.stored().getNow(System.nanoTime()) - probe.sent()) / 1e9;
    }
}
