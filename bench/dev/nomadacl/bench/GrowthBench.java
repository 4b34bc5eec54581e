package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.bench.Samples.Sample;
import dev.nomadacl.bench.Specimen.Filled;
import dev.nomadacl.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every route at a usual size and at ten times that. The two consoles are asked in turn, so that they are equally warm
 * and meet the same noise, and each timed request follows a change to the tokens, so that no kept answer hides its cost.
 */
record GrowthBench(Options options, Report report) implements Runnable {
    private static final Path ROUTES = Path.of("src/test/resources/rights.txt");

    /** Less growth than this cannot be told from noise. */
    private static final int NOISE_MILLIS = 3;

    private record Times(double usual, double large) {
        static Times median(int runs, Supplier<Times> pair) {
            List<Times> pairs = Stream.generate(pair).limit(runs).toList();
            return new Times(
                    Timing.median(pairs.stream().mapToDouble(Times::usual)),
                    Timing.median(pairs.stream().mapToDouble(Times::large)));
        }

        Ratio growth(Samples.Job job) {
            return Ratio.of(large / usual, "times, for a " + job.name().toLowerCase(Locale.ROOT) + " job")
                    .atMost(job.mostGrowth)
                    .orElse(large - usual < NOISE_MILLIS);
        }
    }

    @Override
    public void run() {
        try (Specimen usual = new Specimen(options, 1);
                Specimen large = new Specimen(options, 10)) {
            report.say("Usual: " + usual.size() + ".\nTen times: " + large.size() + ".");
            report.say("A fixed job may take twice as long, and a linear one 12 times. Growth of under " + NOISE_MILLIS
                    + " ms counts as none.");
            Filled small = usual.fill();
            Filled big = large.fill();
            big.lab().awaitIdle();
            measureAll(small, big);
        }
    }

    private void measureAll(Filled usual, Filled large) {
        Samples samples = new Samples();
        List<String> unsampled = new ArrayList<>();
        report.table("Request", "Usual, ten times", "Growth", "Target");
        for (String route : routes()) {
            samples.of(route).forEach(sample -> measure(sample, usual, large));
            if (samples.of(route).isEmpty()) {
                unsampled.add(route);
            }
        }
        Map<Boolean, List<String>> reads =
                unsampled.stream().collect(Collectors.partitioningBy(route -> route.startsWith("GET ")));
        requireNonNull(reads.get(true)).forEach(route -> guess(route, usual, large));
        report.say(
                "With no sample, and taken for changes: " + String.join(", ", requireNonNull(reads.get(false))) + ".");
    }

    private void guess(String route, Filled usual, Filled large) {
        report.row("`" + route + "`", "**no sample**");
        Sample guess = Samples.guess(route.substring("GET ".length()));
        if (!route.contains("{") && guess.request().apply(usual).status() == 200) {
            measure(guess, usual, large);
        }
    }

    /** One pair warms up and shows how many more there is time for. A miss counts only if five more pairs confirm it. */
    private void measure(Sample sample, Filled usual, Filled large) {
        try {
            Supplier<Times> pair = () -> new Times(millis(sample, usual), millis(sample, large));
            double first = pair.get().large();
            Times times = Times.median(first > 600 ? 1 : first > 100 ? 3 : 9, pair);
            if (!times.growth(sample.job()).met()) {
                times = Times.median(5, pair);
            }
            report.row(
                    "`" + sample.label() + "`",
                    Report.number(times.usual()) + ", " + Report.ms(times.large()),
                    times.growth(sample.job()));
        } catch (RuntimeException | AssertionError failure) {
            report.fail(sample.label(), failure);
        }
    }

    private static double millis(Sample sample, Filled on) {
        on.lab()
                .rig()
                .admin()
                .deleteToken(on.lab()
                        .rig()
                        .client("fresh", "policy-1")
                        .path("AccessorID")
                        .asString());
        Timing.Timed<Api.Reply> reply = Timing.timed(() -> sample.request().apply(on));
        assertThat(reply.result().status()).as(() -> reply.result().text()).isBetween(200, 204);
        return reply.millis();
    }

    private static List<String> routes() {
        try {
            return Files.readAllLines(ROUTES).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.strip().split(" +", -1))
                    .map(cells -> cells[4] + " " + cells[5])
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
