package dev.nomadacl.operations;

import dev.nomadacl.findings.Concern;
import dev.nomadacl.findings.Finding;
import dev.nomadacl.findings.Findings;
import dev.nomadacl.findings.Overview;
import dev.nomadacl.inventory.Inventory;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** How many subjects of each finding are open, and how many accepted. */
@Component
class FindingMetrics implements Readings {
    private final Inventory inventory;
    private final Findings findings;
    private final Gauges subjects;

    FindingMetrics(Inventory inventory, Findings findings, MeterRegistry registry) {
        this.inventory = inventory;
        this.findings = findings;
        this.subjects = new Gauges(registry, "console.findings", "Subjects of each finding, open or accepted");
    }

    @Override
    public Mono<Void> take() {
        return InventoryMetrics.isLoaded(inventory)
                ? findings.overview().doOnNext(this::count).then()
                : Mono.empty();
    }

    private void count(Overview overview) {
        for (Concern concern : Concern.values()) {
            Optional<Finding> found = overview.findings().stream()
                    .filter(each -> each.concern() == concern)
                    .findAny();
            set(concern, "open", found.map(each -> each.open().size()).orElse(0));
            set(concern, "accepted", found.map(each -> each.accepted().size()).orElse(0));
        }
    }

    private void set(Concern concern, String state, int count) {
        subjects.set(
                count, "finding", concern.id(), "severity", concern.severity().label(), "state", state);
    }
}
