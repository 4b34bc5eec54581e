package dev.nomadacl.bench;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs the named benchmarks, or all. Each measures the console and its peers against one real Nomad, and prints ratios. */
public final class Bench {
    private Bench() {}

    public static void main(String[] args) {
        if (List.of(args).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        // The browser's threads would keep the JVM alive.
        System.exit(run(options) ? 0 : 1);
    }

    private static boolean run(Options options) {
        if (options.size() < 1) {
            System.out.println(
                    "A trial at " + options.size() + " of the size: its figures say nothing of the targets.");
        }
        Map<Part, Report> reports = new EnumMap<>(Part.class);
        try (LargeLab large = new LargeLab(options)) {
            options.parts().forEach(part -> reports.put(part, run(part, large)));
        }
        Report summary = new Report("Summary");
        summary.table("Part", "Time", "Targets", "Outcome");
        reports.forEach((part, report) -> summary.cells(
                part.label(), report.took(), report.tally(), report.failed() ? "**failed**" : "complete"));
        return reports.values().stream().noneMatch(Report::failed);
    }

    private static Report run(Part part, LargeLab large) {
        Report report = new Report(part.label());
        try {
            part.run(large, report);
        } catch (RuntimeException | AssertionError | OutOfMemoryError failure) {
            report.fail(part.label(), failure);
        }
        report.end();
        return report;
    }
}
