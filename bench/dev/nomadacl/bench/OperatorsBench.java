package dev.nomadacl.bench;

import dev.nomadacl.testing.Orders;
import dev.nomadacl.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** 50 operators browse the large cluster while a batch makes 50,000 more tokens. */
record OperatorsBench(LargeLab large, Report report) implements Runnable {
    private static final int OPERATORS = 50;
    private static final int TOKENS = 50_000;

    @Override
    public void run() {
        Lab lab = large.ready(report);
        report.say(OPERATORS + " operators, each with a session of their own. " + Operator.HABITS);
        report.say("In 256 MB:");
        List<String> made = browseDuringBatch(lab);
        report.row(
                "Heap after GC, at the end", Report.megabytes(lab.heapAfterGc()), "Works in 256 MB", lab.isRunning());

        lab.run(Orders.revoking(made));
        lab.start();
        lab.awaitIdle();
        report.say("After a start with the default heap, and with as many tokens as before:");
        browseDuringBatch(lab);
    }

    /** Gives the accessors that the batch made. */
    private List<String> browseDuringBatch(Lab lab) {
        report.table();
        List<Operator> operators = IntStream.range(0, OPERATORS)
                .mapToObj(n ->
                        new Operator(lab, n, large.accessors(), large.options().seed()))
                .toList();
        operators.forEach(Operator::lookAround);
        double filter = large.filterQuery(report);
        int before = History.length(lab);
        List<String> made = runBatch(lab, operators);
        List<Operator.Request> requests =
                operators.stream().flatMap(each -> each.requests().stream()).toList();
        requests.stream()
                .collect(Collectors.groupingBy(Operator.Request::page, TreeMap::new, Collectors.toList()))
                .forEach((page, timed) -> printTimes(page, timed, filter));
        printErrors(requests);
        printFailedCalls(lab, before);
        return made;
    }

    private List<String> runBatch(Lab lab, List<Operator> operators) {
        int tokens = large.options().scaled(TOKENS);
        String file = Wish.csv(lab.fleet().tokens(2, tokens));
        Timing.Timed<String> batch = Timing.timed(() -> lab.api().start(file));
        AtomicBoolean running = new AtomicBoolean(true);
        List<CompletableFuture<Void>> browsing = operators.stream()
                .map(each -> Timing.meanwhile(() -> each.browse(batch.result(), running::get)))
                .toList();
        try {
            Timing.Timed<List<String>> made =
                    Timing.timed(() -> Creation.download(lab, lab.awaitSuccess(batch.result()), tokens));
            report.row(
                    "Create and download " + Words.number(tokens) + " meanwhile",
                    Report.rate(tokens * 1_000.0 / (batch.millis() + made.millis())));
            return made.result();
        } finally {
            running.set(false);
            browsing.forEach(CompletableFuture::join);
        }
    }

    private void printTimes(String page, List<Operator.Request> requests, double filter) {
        IntToDoubleFunction percentile =
                percent -> Timing.percentile(percent, requests.stream().mapToDouble(Operator.Request::millis));
        report.row(page + ": median of " + Words.number(requests.size()), Report.ms(percentile.applyAsDouble(50)));
        double slow = percentile.applyAsDouble(99);
        Ratio ratio = Ratio.of(slow / filter, "times one idle `filter` query");
        report.row("Its 99th percentile", Report.ms(slow), page.equals(Operator.LIST) ? ratio.atMost(1) : ratio);
    }

    private void printErrors(List<Operator.Request> requests) {
        List<String> errors = requests.stream()
                .filter(request -> !request.error().isEmpty())
                .map(request -> request.page() + ": " + request.error())
                .toList();
        report.row(
                "Errors in " + Words.count(requests.size(), "request"),
                Words.number(errors.size()),
                "None",
                errors.isEmpty());
        errors.stream()
                .distinct()
                .forEach(error -> report.row(error, Words.number(Collections.frequency(errors, error))));
    }

    /** The log has the first of each kind at once, and counts its repeats later, so only none is an exact number. */
    private void printFailedCalls(Lab lab, int after) {
        List<JsonNode> failed = lab.api()
                .get("/audit/export?format=jsonl&q=action:nomad.error&after=" + after)
                .expect(200)
                .lines();
        long refused = failed.stream()
                .filter(event -> event.at("/error/status").asInt(0) == 429)
                .count();
        report.row("Events of a 429 from Nomad, in the audit log", Words.number(refused), "None", refused == 0);
        report.row(
                "Events of any other failed call to Nomad",
                Words.number(failed.size() - refused),
                "None",
                failed.size() == refused);
    }
}
