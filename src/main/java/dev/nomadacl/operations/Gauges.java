package dev.nomadacl.operations;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A family of gauges. Each appears when it is first set, so that what is not known yet does not read as zero. */
final class Gauges {
    private final MeterRegistry registry;
    private final String name;
    private final String description;
    private final Map<List<String>, AtomicLong> values = new ConcurrentHashMap<>();

    Gauges(MeterRegistry registry, String name, String description) {
        this.registry = registry;
        this.name = name;
        this.description = description;
    }

    /** @param labels names and values in turn */
    void set(long value, String... labels) {
        values.computeIfAbsent(List.of(labels), first -> {
                    AtomicLong held = new AtomicLong(value);
                    Gauge.builder(name, held::get)
                            .description(description)
                            .tags(labels)
                            .register(registry);
                    return held;
                })
                .set(value);
    }
}
