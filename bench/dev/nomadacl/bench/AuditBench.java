package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Searching, exporting and verifying the large log. */
record AuditBench(LargeLab large, Report report) implements Runnable {
    private static final int SMALL = 10_000;
    private static final int BATCH = 5_000;

    /** A search with %d in it is for another value each time, so that nothing has it cached. */
    private static final List<String> SEARCHES = List.of(
            "",
            "action:token.revoke",
            "action:policy",
            "action:absent.%d",
            "outcome:failure",
            "outcome:unknown",
            "source:outside",
            "actor:person-3",
            "actor:absent-%d",
            "target:worker-%d",
            "target:absent-%d",
            "batch:batch-2",
            "batch:absent-%d",
            "time:<24h",
            "time:2001-01-01");

    @Override
    public void run() {
        Lab lab = large.ready(report);
        report.table();
        Map<String, Double> small = firstPagesOfSmallLog();
        int events = History.length(lab);
        lab.stop();
        double scan = bareScan(lab, events);
        lab.start(Lab.SMALL_HEAP);
        firstPages(lab)
                .forEach((q, millis) -> report.row(
                        q.isEmpty() ? "The first page" : "The first page of `" + q + "`",
                        Report.ms(millis),
                        Ratio.of(millis / requireNonNull(small.get(q)), "times that of 10,000 events")
                                .atMost(2)));
        report.row("A bare JDBC scan", Report.rate(scan));
        report.row(
                "The first export after a start",
                Report.rate(Timing.perSecond(events, () -> export(lab, "jsonl", events))));
        exports(lab, events, scan, " in 256 MB");
        report.row("Verification", Report.rate(Timing.perSecond(events, () -> verify(lab))));
        batches(lab, events);
        lab.start();
        export(lab, "jsonl", events);
        exports(lab, events, scan, " in the default heap");
    }

    private void exports(Lab lab, int events, double scan, String heap) {
        for (String format : List.of("jsonl", "csv", "ocsf")) {
            double rate = Timing.perSecond(events, () -> export(lab, format, events));
            report.row(
                    "Export as " + format + heap,
                    Report.rate(rate),
                    Ratio.of(rate / scan, "of the scan").atLeast(0.5));
        }
    }

    private Map<String, Double> firstPagesOfSmallLog() {
        try (Lab lab = new Lab(large.options())) {
            History.write(lab, SMALL);
            lab.start(Lab.SMALL_HEAP);
            return firstPages(lab);
        }
    }

    /** Its tokens are deleted afterwards, so that the next part finds as many as this one did. */
    private void batches(Lab lab, int events) {
        List<Wish> wishes = lab.fleet().tokens(1, large.options().scaled(BATCH));
        List<String> made = new ArrayList<>();
        DoubleSupplier batch = () -> Timing.perSecond(
                wishes.size(), () -> made.addAll(Creation.byApi(lab, wishes).result()));
        double first = batch.getAsDouble();
        double alone = Math.max(first, batch.getAsDouble());
        report.row("A batch of " + Words.number(wishes.size()) + " by itself", Report.rate(alone));
        compare("During an export", during(batch, () -> export(lab, "jsonl", events)), alone);
        compare("During a verification", during(batch, () -> verify(lab)), alone);
        try (InputStream stalled = open(lab, "jsonl")) {
            stalled.skipNBytes(1);
            compare("During a stalled download", batch.getAsDouble(), alone);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lab.bare().revoke(made);
    }

    private void compare(String when, double rate, double alone) {
        report.row(
                when,
                Report.rate(rate),
                Ratio.of(rate / alone, "of its rate alone").atLeast(0.5));
    }

    /** The read is repeated if it ends before the batch. */
    private static double during(DoubleSupplier batch, Runnable longRead) {
        AtomicBoolean ended = new AtomicBoolean();
        CompletableFuture<Void> reading = Timing.meanwhile(() -> {
            while (!ended.get()) {
                longRead.run();
            }
        });
        try {
            return batch.getAsDouble();
        } finally {
            ended.set(true);
            reading.join();
        }
    }

    private static Map<String, Double> firstPages(Lab lab) {
        WebUser user = lab.signIn();
        AtomicInteger value = new AtomicInteger();
        Consumer<String> page = q -> user.get("/audit?q=" + Api.encode(q.formatted(value.incrementAndGet())))
                .expect(200);
        IntStream.range(0, 40).forEach(warmUp -> SEARCHES.forEach(page));
        Map<String, Double> millis = new LinkedHashMap<>();
        SEARCHES.forEach(q -> millis.put(q, Timing.medianMillis(15, () -> page.accept(q))));
        return millis;
    }

    private static double bareScan(Lab lab, int events) {
        try (Connection database = DriverManager.getConnection(
                        "jdbc:h2:" + lab.rig().data().resolve("console"), "", "");
                PreparedStatement page = database.prepareStatement(
                        "select * from audit_event where seq > ? order by seq fetch first 1000 rows only")) {
            return Timing.median(3, () -> Timing.perSecond(events, () -> scan(page, events)));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void scan(PreparedStatement page, int events) {
        try {
            for (long after = 0; after < events; after += 1_000) {
                page.setLong(1, after);
                try (ResultSet rows = page.executeQuery()) {
                    int columns = rows.getMetaData().getColumnCount();
                    while (rows.next()) {
                        for (int column = 1; column <= columns; column++) {
                            rows.getObject(column);
                        }
                    }
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void verify(Lab lab) {
        assertThat(Events.verify(lab.api()).path("valid").asBoolean()).isTrue();
    }

    private static void export(Lab lab, String format, int events) {
        try (InputStream body = open(lab, format)) {
            byte[] buffer = new byte[1 << 18];
            long bytes = 0;
            for (int read = 0; read >= 0; read = body.read(buffer)) {
                bytes += read;
            }
            assertThat(bytes).isGreaterThan(100L * events);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(Lab lab, String format) throws IOException {
        URLConnection export = lab.console()
                .address()
                .resolve("/api/v1/audit/export?format=" + format)
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY);
        export.setRequestProperty("X-Nomad-Token", lab.rig().operatorSecret());
        return export.getInputStream();
    }
}
