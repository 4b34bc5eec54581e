package dev.nomadacl.bench;

import dev.nomadacl.testing.Orders;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Creates, downloads and revokes over and over in the large cluster, and watches what each full collection leaves. */
record MemoryBench(LargeLab large, Report report) implements Runnable {
    private static final int TOKENS = 2_000;
    private static final int MOST_SAMPLES = 20;
    private static final int LEAST_SAMPLES = 6;

    private record Sample(int tokens, long heap) {}

    @Override
    public void run() {
        Lab lab = large.ready(report);
        report.say("Batches of " + Words.count(large.options().scaled(TOKENS), "token") + " for "
                + Durations.words(large.options().loop()) + ". The first third fills caches and is not judged.");
        report.table();
        report.row("Heap after GC at the start", Report.megabytes(lab.heapAfterGc()));
        judge(loop(lab, large.options()));
    }

    private List<Sample> loop(Lab lab, Options options) {
        List<Sample> samples = new ArrayList<>();
        Instant start = Instant.now();
        int size = options.scaled(TOKENS);
        int rounds = 0;
        while (samples.size() < LEAST_SAMPLES || Instant.now().isBefore(start.plus(options.loop()))) {
            Instant due =
                    start.plus(options.loop().multipliedBy(samples.size() + 1).dividedBy(MOST_SAMPLES));
            do {
                lab.run(Orders.revoking(
                        Creation.byApi(lab, lab.fleet().tokens(rounds++, size)).result()));
            } while (Instant.now().isBefore(due));
            Sample sample = new Sample(rounds * size, lab.heapAfterGc());
            samples.add(sample);
            report.row(
                    "After " + Duration.between(start, Instant.now()).toSeconds() + " s and "
                            + Words.count(sample.tokens(), "token"),
                    Report.megabytes(sample.heap()));
        }
        return samples;
    }

    private void judge(List<Sample> samples) {
        int count = samples.size();
        Sample middle = median(samples.subList(count / 2 - 3, count / 2));
        Sample end = median(samples.subList(count - 3, count));
        report.row(
                "Flat: the median of the last three samples",
                Report.megabytes(end.heap()),
                Ratio.of((double) end.heap() / middle.heap(), "times that just before halfway")
                        .atMost(1.1));
        report.row(
                "Growth between them, for each token made and revoked",
                (end.heap() - middle.heap()) / (end.tokens() - middle.tokens()) + " bytes");
    }

    private static Sample median(List<Sample> three) {
        return three.stream()
                .sorted(Comparator.comparingLong(Sample::heap))
                .toList()
                .get(1);
    }
}
