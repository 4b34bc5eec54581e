package dev.nomadacl.bench;

import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Prints figures as they come. A missed target is reported, and fails nothing: timings differ from run to run. */
final class Report {
    void figure(String what, double value, String unit) {
        System.out.printf(Locale.US, "  %-66s %,10.1f %s%n", what, value, unit);
    }

    void atLeast(String what, double ratio, double target) {
        ratio(what, ratio, "at least", target, ratio >= target);
    }

    void atMost(String what, double ratio, double target) {
        ratio(what, ratio, "at most", target, ratio <= target);
    }

    private static void ratio(String what, double ratio, String bound, double target, boolean met) {
        System.out.printf(
                Locale.US, "  %-66s %,10.2f x   %s: %s %s%n", what, ratio, met ? "met" : "MISSED", bound, target);
    }

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double medianMillis(int runs, Runnable work) {
        return median(runs, () -> millis(work));
    }

    static double median(int runs, DoubleSupplier measure) {
        return DoubleStream.generate(measure).limit(runs).sorted().toArray()[runs / 2];
    }

    static double perSecond(int items, Runnable work) {
        return items * 1_000 / millis(work);
    }
}
