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

/** The console with 100,000 tokens, in a heap of 256 MB. */
final class ScaleBench {
    private static final int TOKENS = 100_000;
    private static final String HEAP = "-Xmx256m";
    private static final List<String> SEARCHES = List.of(
            "",
            "q=worker-777",
            "q=DONN%C3%89ES",
            "q=nothing",
            "q=policy:deploy+expires:%3C6h",
            "q=-billing&sort=name",
            "sort=-expires",
            "q=owner:platform");

    private ScaleBench() {}

    static void run(Report report) {
        try (Lab lab = new Lab()) {
            lab.start(HEAP);
            lab.stop();
            double emptyStart = Report.millis(() -> lab.start(HEAP));
            double smallList = Report.median(5, () -> ListBench.console(lab));
            lab.stop();
            lab.bare().create(TOKENS, 32, BareClient::tokenBody);
            report.figure(
                    "Start, recording 100,000 tokens made while it was down",
                    Report.millis(() -> lab.start(HEAP)),
                    "ms");
            lab.stop();
            double fullStart = Report.millis(() -> lab.start(HEAP));
            report.figure("Start with an empty cluster", emptyStart, "ms");
            report.figure("Start with 100,000 tokens", fullStart, "ms");
            report.atMost("  against empty", fullStart / emptyStart, 2);
            report.atMost(
                    "First rows in Chromium, against an empty cluster",
                    Report.median(5, () -> ListBench.console(lab)) / smallList,
                    1.5);
            searches(lab, report);
            outsideChange(lab, report);
            report.figure(
                    "Export all as CSV",
                    Report.medianMillis(
                            3, () -> lab.api().get("/tokens/export?format=csv").expect(200)),
                    "ms");
            report.figure(
                    "Create 50,000 more in one batch",
                    Report.perSecond(
                            50_000,
                            () -> lab.api()
                                    .secrets(lab.run(Map.of(
                                            "create",
                                            List.of(Map.of(
                                                    "name",
                                                    "fleet-{n}",
                                                    "count",
                                                    50_000,
                                                    "policies",
                                                    "deploy",
                                                    "ttl",
                                                    "4h")))))),
                    "tokens/s");
        }
    }

    private static void searches(Lab lab, Report report) {
        String filter = "/v1/acl/tokens?filter=" + Api.encode("Name matches \"worker-777\"");
        double nomad = Report.medianMillis(7, () -> lab.rig().admin().call("GET", filter, null));
        report.figure("Nomad's own filter query", nomad, "ms");
        Api api = lab.api();
        WebUser user = WebUser.signedIn(lab.console().address(), lab.rig().operatorSecret());
        double byApi = slowest(search -> api.get("/tokens?limit=50&" + search).expect(200));
        double byPage = slowest(search -> user.get("/tokens?" + search).expect(200));
        report.figure("The slowest of " + SEARCHES.size() + " searches and sorts, by API", byApi, "ms");
        report.figure("The slowest of them as a page", byPage, "ms");
        report.atLeast("  API against Nomad's filter", nomad / byApi, 10);
        report.atLeast("  page against Nomad's filter", nomad / byPage, 10);
    }

    private static double slowest(Consumer<String> search) {
        IntStream.range(0, 30).forEach(warmUp -> SEARCHES.forEach(search));
        return SEARCHES.stream()
                .mapToDouble(each -> Report.medianMillis(15, () -> search.accept(each)))
                .max()
                .orElseThrow();
    }

    private static void outsideChange(Lab lab, Report report) {
        Api api = lab.api();
        double cli = Report.medianMillis(3, () -> Cli.run(lab.rig(), "\"$NOMAD\" acl token list"));
        double shown = Report.medianMillis(9, () -> {
            String name = Rig.unique("outside");
            lab.rig().client(name, "readonly");
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> api.tokens(name).path("total").asInt() == 1);
        });
        report.figure("nomad acl token list", cli, "ms");
        report.figure("A token made elsewhere, until a search finds it", shown, "ms");
        report.atLeast("  sooner by", cli / shown, 1);
    }
}
