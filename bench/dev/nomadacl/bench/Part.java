package dev.nomadacl.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;

/** The benchmarks, in the order in which they run. Those that share the large cluster are neighbours. */
enum Part {
    BULK(alone(BulkBench::new)),
    LIST(alone(ListBench::new)),
    SCALE(ScaleBench::new),
    ACCESS(AccessBench::new),
    AUDIT(AuditBench::new),
    MEMORY(MemoryBench::new),
    OPERATORS(OperatorsBench::new),
    GROWTH(alone(GrowthBench::new)),
    SETUPS(alone(SetUpBench::new));

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiFunction<LargeLab, Report, Runnable> benchmark;

    Part(BiFunction<LargeLab, Report, Runnable> benchmark) {
        this.benchmark = benchmark;
    }

    static Part named(String label) {
        return Arrays.stream(values())
                .filter(part -> part.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no part " + label + "."));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    void run(LargeLab large, Report report) {
        benchmark.apply(large, report).run();
    }

    /** For a part with a cluster of its own, which the large one must not compete with. */
    private static BiFunction<LargeLab, Report, Runnable> alone(BiFunction<Options, Report, Runnable> benchmark) {
        return (large, report) -> {
            large.close();
            return benchmark.apply(large.options(), report);
        };
    }
}
