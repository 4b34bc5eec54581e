package dev.nomadacl.operations;

import dev.nomadacl.change.run.BatchReports;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Read from the database, so every replica gives the same figures and a restart resets none. */
@Component
class BatchMetrics implements Readings {
    private final BatchReports reports;
    private final Gauges batches;
    private final Gauges items;

    BatchMetrics(BatchReports reports, MeterRegistry registry) {
        this.reports = reports;
        this.batches = new Gauges(registry, "console.batches", "Batches by state");
        this.items = new Gauges(registry, "console.batch.items", "Items of all batches, by state");
    }

    @Override
    public Mono<Void> take() {
        return reports.totals()
                .doOnNext(totals -> {
                    totals.batches().forEach((state, count) -> batches.set(count, "state", state.label()));
                    totals.items().forEach((state, count) -> items.set(count, "state", state));
                })
                .then();
    }
}
