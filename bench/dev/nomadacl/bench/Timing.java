package dev.nomadacl.bench;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Stopwatches, and what is made of their readings. */
final class Timing {
    private Timing() {}

    record Timed<T>(T result, double millis) {
        double perSecond(int items) {
            return items * 1_000.0 / millis;
        }
    }

    static <T> Timed<T> timed(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        return new Timed<>(result, (System.nanoTime() - start) / 1e6);
    }

    static double millis(Runnable work) {
        return timed(() -> {
                    work.run();
                    return work;
                })
                .millis();
    }

    static double perSecond(int items, Runnable work) {
        return items * 1_000.0 / millis(work);
    }

    static double medianMillis(int runs, Runnable work) {
        return median(runs, () -> millis(work));
    }

    static double median(int runs, DoubleSupplier measure) {
        return median(DoubleStream.generate(measure).limit(runs));
    }

    static double median(DoubleStream readings) {
        return percentile(50, readings);
    }

    /** The least reading that so many in a hundred do not exceed. */
    static double percentile(int percent, DoubleStream readings) {
        double[] sorted = readings.sorted().toArray();
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** The common pool has too few threads for work that waits. */
    static CompletableFuture<Void> meanwhile(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }
}
