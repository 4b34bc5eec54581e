package dev.nomadacl.bench;

import dev.nomadacl.bench.Timing.Timed;
import dev.nomadacl.testing.Orders;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Creating, rotating, editing and revoking 10,000 tokens, with the audit log and durability as they are by default. */
record BulkBench(Options options, Report report) implements Runnable {
    static final int TOKENS = 10_000;

    private static final int CLI_TOKENS = 200;
    private static final int TERRAFORM_TOKENS = 1_500;
    private static final String SUFFIX = "-edited";

    /** Tokens a second for each step of a token's life. */
    private record Cycle(double create, double rotate, double edit, double revoke) {
        static Cycle percentile(int percent, List<Cycle> cycles) {
            ToDoubleFunction<ToDoubleFunction<Cycle>> of =
                    step -> Timing.percentile(percent, cycles.stream().mapToDouble(step));
            return new Cycle(
                    of.applyAsDouble(Cycle::create),
                    of.applyAsDouble(Cycle::rotate),
                    of.applyAsDouble(Cycle::edit),
                    of.applyAsDouble(Cycle::revoke));
        }
    }

    private record Peers(double cli, Cycle limit) {}

    @Override
    public void run() {
        report.say(Words.count(options.scaled(TOKENS), "token")
                + ", the same for the console and the limit. The limit is the best of 10, 32 and 64 in flight.");
        report.table();
        try (Lab lab = new Lab(options)) {
            List<Wish> wishes = lab.fleet().tokens(0, options.scaled(TOKENS));
            Peers peers = peers(lab, wishes);
            lab.start();
            print("first after a start", cycle(lab, wishes, () -> {}), peers);
            print("warm, back to back", median(() -> cycle(lab, wishes, () -> {})), peers);
            print("warm, each after a rest", median(() -> cycle(lab, wishes, lab::awaitIdle)), peers);
            printCreation(
                    "by form, warm, back to back",
                    Timing.median(options.rounds(), () -> formAndRevoke(lab, wishes)),
                    peers);
            lab.start();
            printCreation(
                    "by form, first after a start", Creation.byForm(lab, wishes).perSecond(wishes.size()), peers);
        }
        farAway();
    }

    private Peers peers(Lab lab, List<Wish> wishes) {
        List<Wish> few = wishes.subList(0, options.scaled(CLI_TOKENS));
        double cli = Timing.perSecond(few.size(), () -> Cli.create(lab.rig(), few));
        report.row("`nomad acl token create` under `xargs -P10`", Report.rate(cli));
        Cycle limit = Cycle.percentile(
                100,
                Stream.of(10, 32, 64)
                        .map(inFlight -> new BareClient(
                                lab.rig().nomad().address(), lab.rig().operatorSecret(), inFlight))
                        .map(bare -> cycle(bare, wishes))
                        .toList());
        report.row("The limit: create", Report.rate(limit.create()), Ratio.of(limit.create() / cli, "times the CLI"));
        report.row("The limit: rotate (create, delete)", Report.rate(limit.rotate()));
        report.row("The limit: edit (read, write)", Report.rate(limit.edit()));
        report.row("The limit: revoke", Report.rate(limit.revoke()));
        return new Peers(cli, limit);
    }

    private static Cycle cycle(BareClient bare, List<Wish> wishes) {
        int count = wishes.size();
        List<String> bodies = BareClient.bodies(wishes);
        List<String> edited = BareClient.bodies(
                wishes.stream().map(wish -> wish.renamed(wish.name() + SUFFIX)).toList());
        Timed<List<String>> made = Timing.timed(() -> bare.create(bodies));
        Timed<List<String>> rotated = Timing.timed(() -> bare.rotate(made.result(), bodies));
        return new Cycle(
                made.perSecond(count),
                rotated.perSecond(count),
                Timing.perSecond(count, () -> bare.edit(rotated.result(), edited)),
                Timing.perSecond(count, () -> bare.revoke(rotated.result())));
    }

    private Cycle median(Supplier<Cycle> round) {
        return Cycle.percentile(
                50, Stream.generate(round).limit(options.rounds()).toList());
    }

    /** @param before is not timed. Without a rest, a step may have to wait for the database's compaction */
    private static Cycle cycle(Lab lab, List<Wish> wishes, Runnable before) {
        int count = wishes.size();
        before.run();
        Timed<List<String>> made = Creation.byApi(lab, wishes);
        before.run();
        Timed<List<String>> rotated =
                Timing.timed(() -> Creation.download(lab, lab.run(Orders.rotating(made.result(), "0s")), count));
        before.run();
        double edit =
                Timing.perSecond(count, () -> lab.run(Map.of("edit", rotated.result(), "name", "{name}" + SUFFIX)));
        before.run();
        double revoke = Timing.perSecond(count, () -> lab.run(Orders.revoking(rotated.result())));
        return new Cycle(made.perSecond(count), rotated.perSecond(count), edit, revoke);
    }

    private static double formAndRevoke(Lab lab, List<Wish> wishes) {
        Timed<List<String>> made = Creation.byForm(lab, wishes);
        lab.run(Orders.revoking(made.result()));
        return made.perSecond(wishes.size());
    }

    private void print(String when, Cycle console, Peers peers) {
        printCreation("by API, " + when, console.create(), peers);
        printStep(
                "Rotate with no overlap and download, " + when,
                console.rotate(),
                peers.limit().rotate());
        printStep("Edit, " + when, console.edit(), peers.limit().edit());
        printStep("Revoke, " + when, console.revoke(), peers.limit().revoke());
    }

    private void printCreation(String how, double rate, Peers peers) {
        printStep("Create and download " + how, rate, peers.limit().create());
        report.row("", "", Ratio.of(rate / peers.cli(), "times the CLI").atLeast(60));
    }

    private void printStep(String work, double rate, double limit) {
        report.row(
                work, Report.rate(rate), Ratio.of(rate / limit, "of the limit").atLeast(0.5));
    }

    /** Terraform works on ten resources at a time, and creates and then reads each token. */
    private void farAway() {
        try (Lab lab = new Lab(options);
                Distance proxy = new Distance(lab.rig().nomad().address(), Duration.ofMillis(10))) {
            List<String> bodies = BareClient.bodies(lab.fleet().tokens(1, options.scaled(TERRAFORM_TOKENS)));
            BareClient provider = new BareClient(proxy.address(), lab.rig().operatorSecret(), 10);
            double terraform = Timing.perSecond(bodies.size(), () -> provider.createAndRead(bodies));
            report.row("With 10 ms of round trip: the Terraform pattern", Report.rate(terraform));
            lab.rig().with("NOMAD_ADDR", proxy.address().toString());
            lab.start();
            List<Wish> wishes = lab.fleet().tokens(0, options.scaled(TOKENS));
            for (String when : List.of("first after a start", "second", "third")) {
                double rate = Creation.byApi(lab, wishes).perSecond(wishes.size());
                report.row(
                        "With 10 ms of round trip: create and download, " + when,
                        Report.rate(rate),
                        Ratio.of(rate / terraform, "times the Terraform pattern")
                                .atLeast(4));
            }
        }
    }
}
