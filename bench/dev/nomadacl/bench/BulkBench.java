package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.FaultProxy;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creating, rotating, editing and revoking 10,000 tokens, with the audit log and durability as they are by default. */
final class BulkBench {
    private static final int TOKENS = 10_000;
    private static final int CLI_TOKENS = 400;
    private static final int ROUNDS = 3;

    private BulkBench() {}

    static void run(Report report) {
        try (Lab lab = new Lab()) {
            double cli = Report.perSecond(
                    CLI_TOKENS,
                    () -> Cli.run(
                            lab.rig(),
                            "seq " + CLI_TOKENS
                                    + " | xargs -P10 -I{} \"$NOMAD\" acl token create -name=cli-{} -policy=readonly -ttl=1h"));
            double limit = IntStream.of(10, 32, 64)
                    .mapToDouble(inFlight -> bareRate(lab.bare(), inFlight))
                    .max()
                    .orElseThrow();
            report.figure("nomad acl token create under xargs -P10", cli, "tokens/s");
            report.figure("The limit: a bare client, best of 10, 32 and 64 in flight", limit, "tokens/s");

            lab.start();
            Cycle first = Cycle.measure(lab);
            List<Cycle> warm =
                    Stream.generate(() -> Cycle.measure(lab)).limit(ROUNDS).toList();
            double create = median(warm, Cycle::create);
            report.figure("Create and download, first run after start", first.create(), "tokens/s");
            report.figure("Create and download, warm", create, "tokens/s");
            report.atLeast("  first run against the CLI", first.create() / cli, 25);
            report.atLeast("  warm against the CLI", create / cli, 25);
            report.atLeast("  warm against the limit", create / limit, 0.5);
            report.figure("Rotate with no overlap (two calls each), warm", median(warm, Cycle::rotate), "tokens/s");
            report.figure("Edit (two calls each), warm", median(warm, Cycle::edit), "tokens/s");
            report.figure("Revoke, warm", median(warm, Cycle::revoke), "tokens/s");
            report.atMost(
                    "  cost of a rotation's call against a create's", create / (2 * median(warm, Cycle::rotate)), 1.5);
            report.atMost(
                    "  cost of a revocation's call against a create's", create / median(warm, Cycle::revoke), 1.5);
            previews(lab, report);
            farAway(lab, report);
        }
    }

    /** Tokens a second for each step of a token's life. */
    private record Cycle(double create, double rotate, double edit, double revoke) {
        static Cycle measure(Lab lab) {
            List<String> accessors = new ArrayList<>();
            double create = Report.perSecond(TOKENS, () -> accessors.addAll(download(lab, lab.run(creation()))));
            String[] rotation = {""};
            double rotate =
                    Report.perSecond(TOKENS, () -> rotation[0] = lab.run(Map.of("rotate", accessors, "overlap", "0s")));
            List<String> replacements = download(lab, rotation[0]);
            double edit =
                    Report.perSecond(TOKENS, () -> lab.run(Map.of("edit", replacements, "name", "{name}-edited")));
            double revoke = Report.perSecond(TOKENS, () -> lab.run(Map.of("revoke", replacements)));
            return new Cycle(create, rotate, edit, revoke);
        }
    }

    /** Tokens a second for creating and downloading, as the median of several rounds. */
    static double creationRate(Lab lab) {
        return Report.median(ROUNDS, () -> Report.perSecond(TOKENS, () -> download(lab, lab.run(creation()))));
    }

    private static Map<String, Object> creation() {
        return Map.of(
                "create",
                List.of(
                        Map.of(
                                "name",
                                Rig.unique("runner") + "-{n}",
                                "count",
                                TOKENS - 3_000,
                                "policies",
                                "readonly",
                                "ttl",
                                "8h"),
                        Map.of(
                                "name",
                                "deployer {n:5}",
                                "count",
                                3_000,
                                "policies",
                                "readonly deploy",
                                "ttl",
                                "90m",
                                "owner",
                                "platform")));
    }

    private static List<String> download(Lab lab, String batch) {
        List<String> accessors = lab.api()
                .post("/batches/" + batch + "/secrets?format=csv", null)
                .expect(200)
                .text()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1)[1])
                .toList();
        assertThat(accessors).hasSize(TOKENS);
        return accessors;
    }

    private static double bareRate(BareClient bare, int inFlight) {
        List<String> made = new ArrayList<>();
        double rate = Report.perSecond(TOKENS, () -> made.addAll(bare.create(TOKENS, inFlight, BareClient::tokenBody)));
        bare.delete(made, inFlight);
        return rate;
    }

    private static void previews(Lab lab, Report report) {
        IntToDoubleFunction preview = rows -> {
            String file = IntStream.range(0, rows)
                    .mapToObj(n -> "host-" + n + "," + (n % 3 == 0 ? "deploy readonly" : "readonly") + ","
                            + (1 + n % 23) + " hours")
                    .collect(Collectors.joining("\n", "name,policies,ttl\n", "\n"));
            return Report.medianMillis(
                    9, () -> lab.api().post("/batches?dryRun=true", file).expect(200));
        };
        double large = preview.applyAsDouble(50_000);
        double small = preview.applyAsDouble(5_000);
        report.figure("Preview a CSV file of 5,000 rows", small, "ms");
        report.figure("Preview one of 50,000", large, "ms");
        report.atMost("  50,000 against 5,000", large / small, 12);
    }

    /** Terraform works on ten resources at a time, and creates and then reads each token. */
    private static void farAway(Lab lab, Report report) {
        FaultProxy proxy = lab.rig().proxy();
        proxy.faults(request -> Fault.delay(Duration.ofMillis(10)));
        double terraform = Report.perSecond(
                2_000,
                () -> new BareClient(proxy.address(), lab.rig().operatorSecret())
                        .each(
                                2_000,
                                10,
                                (connection, n) -> connection.call(
                                        "GET",
                                        "/v1/acl/token/"
                                                + BareClient.accessorIn(connection.call(
                                                        "POST", "/v1/acl/token", BareClient.tokenBody(n))),
                                        "")));
        lab.rig().with("NOMAD_ADDR", proxy.address().toString());
        lab.start();
        double console = creationRate(lab);
        report.figure("With 10 ms of round trip: the Terraform pattern", terraform, "tokens/s");
        report.figure("With 10 ms of round trip: create and download", console, "tokens/s");
        report.atLeast("  against the Terraform pattern", console / terraform, 4);
    }

    private static double median(List<Cycle> cycles, ToDoubleFunction<Cycle> step) {
        return cycles.stream().mapToDouble(step).sorted().toArray()[cycles.size() / 2];
    }
}
