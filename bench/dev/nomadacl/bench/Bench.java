package dev.nomadacl.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the named benchmarks, or all. Each measures the console and its peers against one real Nomad, and prints ratios. */
public final class Bench {
    private static final Map<String, Consumer<Report>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("bulk", BulkBench::run);
        ALL.put("list", ListBench::run);
        ALL.put("audit", AuditBench::run);
        ALL.put("scale", ScaleBench::run);
        ALL.put("access", AccessBench::run);
        ALL.put("setups", SetUpBench::run);
    }

    private Bench() {}

    public static void main(String[] args) {
        List<String> names = args.length == 0 ? List.copyOf(ALL.keySet()) : List.of(args);
        if (!ALL.keySet().containsAll(names)) {
            System.err.println("The benchmarks are: " + String.join(", ", ALL.keySet()));
            System.exit(2);
        }
        // The browser's threads would keep the JVM alive, after a failure too.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        for (String name : names) {
            System.out.println("\n" + name);
            ALL.get(name).accept(new Report());
        }
        System.exit(0);
    }
}
