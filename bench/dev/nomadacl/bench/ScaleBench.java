package dev.nomadacl.bench;

import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Starting, the token list and its searches in the large cluster. */
record ScaleBench(LargeLab large, Report report) implements Runnable {
    static final List<String> SEARCHES = List.of(
            "",
            "q=worker-777",
            "q=DONN%C3%89ES",
            "q=nothing",
            "q=policy:policy-7+expires:%3C6h",
            "q=role:role-7",
            "q=-billing&sort=name",
            "sort=-expires",
            "q=owner:platform");

    private record Baseline(double start, Visit visit) {}

    @Override
    public void run() {
        Baseline small = baseline();
        Lab lab = large.ready(report);
        report.table();
        report.row("Start until ready, empty", Report.seconds(small.start()));
        double start = lab.start(Lab.SMALL_HEAP);
        report.row(
                "Start until ready",
                Report.seconds(start),
                Ratio.of(start / small.start(), "times an empty start").atMost(2));
        firstRows(lab, small.visit());
        searches(lab);
        outsideChange(lab);
        report.row(
                "Export all tokens as CSV",
                Report.seconds(Timing.millis(
                        () -> lab.api().get("/tokens/export?format=csv").expect(200))));
        report.row(
                "Heap after GC, when all of this has run",
                Report.megabytes(lab.heapAfterGc()),
                "Works in 256 MB",
                lab.isRunning());
    }

    /** The first start makes the database and the keys, so the second is the one to compare with. */
    private Baseline baseline() {
        try (Lab lab = new Lab(large.options())) {
            lab.start(Lab.SMALL_HEAP);
            double start = lab.start(Lab.SMALL_HEAP);
            ListBench.fillUpTo(lab, 100);
            Visit.toConsole(lab);
            return new Baseline(start, Visit.median(ListBench.VISITS, () -> Visit.toConsole(lab)));
        }
    }

    private void firstRows(Lab lab, Visit atHundred) {
        report.row("First rows in Chromium, at 100 tokens", Report.ms(atHundred.millis()));
        report.row(
                "First rows in Chromium, first after a start",
                Report.ms(Visit.toConsole(lab).millis()));
        Visit visit = Visit.median(ListBench.VISITS, () -> Visit.toConsole(lab));
        report.row(
                "First rows in Chromium",
                Report.ms(visit.millis()),
                Ratio.of(visit.millis() / atHundred.millis(), "times that at 100 tokens")
                        .atMost(1.5));
        visit.printSize("Transferred in a first visit", report);
    }

    private void searches(Lab lab) {
        double nomad = large.filterQuery(report);
        Api api = lab.api();
        WebUser user = lab.signIn();
        slowest("by API", nomad, search -> api.get("/tokens?limit=50&" + search).expect(200));
        slowest("as a page", nomad, search -> user.get("/tokens?" + search).expect(200));
    }

    private void slowest(String how, double nomad, Consumer<String> search) {
        double first = SEARCHES.stream()
                .mapToDouble(each -> Timing.millis(() -> search.accept(each)))
                .max()
                .orElseThrow();
        report.row("The slowest of " + SEARCHES.size() + " searches " + how + ", the first time", Report.ms(first));
        IntStream.range(0, 25).forEach(warmUp -> SEARCHES.forEach(search));
        Map.Entry<String, Double> slowest = SEARCHES.stream()
                .map(each -> Map.entry(each, Timing.medianMillis(11, () -> search.accept(each))))
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        report.row(
                "The slowest " + how + ", warm: `?" + slowest.getKey() + "`",
                Report.ms(slowest.getValue()),
                Ratio.of(nomad / slowest.getValue(), "times sooner than `filter`")
                        .atLeast(10));
    }

    private void outsideChange(Lab lab) {
        Api api = lab.api();
        double cli = Timing.medianMillis(3, () -> Cli.list(lab.rig()));
        double shown = Timing.medianMillis(9, () -> {
            String name = Rig.unique("outside");
            lab.rig().client(name, "readonly");
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> api.tokens(name).path("total").asInt() == 1);
        });
        report.row("`nomad acl token list`", Report.ms(cli));
        report.row(
                "A token made elsewhere, until a search finds it",
                Report.ms(shown),
                Ratio.of(cli / shown, "times sooner than that").atLeast(1));
    }
}
