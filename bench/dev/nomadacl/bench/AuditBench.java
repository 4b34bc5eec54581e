package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The console with 1,000,000 events, in a heap of 256 MB. */
final class AuditBench {
    private static final int SMALL = 10_000;
    private static final int LARGE = 1_000_000;
    private static final int BATCH = 5_000;
    private static final String HEAP = "-Xmx256m";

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

    private AuditBench() {}

    static void run(Report report) {
        try (Lab lab = new Lab()) {
            fill(lab, 0, SMALL);
            lab.start(HEAP);
            Map<String, Double> small = firstPages(lab);
            lab.stop();
            fill(lab, SMALL, LARGE);
            lab.start(HEAP);
            firstPages(lab)
                    .forEach((q, millis) -> report.atMost(
                            "First page of \"%s\", %.1f ms, against 10,000 events".formatted(q, millis),
                            millis / small.get(q),
                            2));
            // Only now, since the console may have compacted the file meanwhile, and that compresses its pages.
            lab.stop();
            double scan = bareScan(lab);
            lab.start(HEAP);
            report.figure("A bare JDBC scan", scan, "events/s");
            for (String format : List.of("jsonl", "csv", "ocsf")) {
                double rate = Report.median(3, () -> Report.perSecond(LARGE, () -> export(lab, format)));
                report.figure("Export as " + format, rate, "events/s");
                report.atLeast("  against the scan", rate / scan, 0.5);
            }
            report.figure("Verification", Report.perSecond(LARGE, () -> verify(lab)), "events/s");
            batches(lab, report);
        }
    }

    private static void batches(Lab lab, Report report) {
        double alone = Report.median(5, () -> batchRate(lab));
        report.figure("A batch by itself", alone, "tokens/s");
        report.atLeast("  during an export", during(lab, () -> export(lab, "jsonl")) / alone, 0.5);
        report.atLeast("  during a verification", during(lab, () -> verify(lab)) / alone, 0.5);
        try (InputStream stalled = open(lab, "jsonl")) {
            stalled.skipNBytes(1);
            report.atLeast("  during a stalled download", Report.median(3, () -> batchRate(lab)) / alone, 0.5);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double during(Lab lab, Runnable longRead) {
        return Report.median(3, () -> {
            CompletableFuture<Void> reading = CompletableFuture.runAsync(longRead);
            double rate = batchRate(lab);
            assertThat(reading).as("the read outlasts the batch").isNotDone();
            reading.join();
            return rate;
        });
    }

    private static double batchRate(Lab lab) {
        return Report.perSecond(BATCH, () -> lab.run(Events.tokens("bench-{n}", BATCH)));
    }

    private static Map<String, Double> firstPages(Lab lab) {
        WebUser user = WebUser.signedIn(lab.console().address(), lab.rig().operatorSecret());
        AtomicInteger value = new AtomicInteger();
        Consumer<String> page = q -> user.get("/audit?q=" + Api.encode(q.formatted(value.incrementAndGet())))
                .expect(200);
        IntStream.range(0, 60).forEach(warmUp -> SEARCHES.forEach(page));
        Map<String, Double> millis = new LinkedHashMap<>();
        SEARCHES.forEach(q -> millis.put(q, Report.medianMillis(21, () -> page.accept(q))));
        return millis;
    }

    /** Through the console's own writer, in this JVM, which also indexes and compacts what it wrote. */
    private static void fill(Lab lab, int from, int to) {
        Rig rig = lab.rig().start();
        Random random = new Random(from);
        Events.write(rig.console(), to - from, n -> entry(from + n, random));
        rig.api().get("/audit").expect(200);
        rig.stop();
    }

    /** Of every 2,000 events, half are one batch and half are an everyday mixture. */
    private static Entry entry(int n, Random random) {
        int block = n / 2_000;
        boolean inBatch = n % 2_000 < 1_000;
        int person = inBatch ? block % 20 : random.nextInt(20);
        Attribution by = new Attribution(
                Source.UI,
                new Actor(new UUID(0, person).toString(), "person-" + person, "10.0.0." + person),
                null,
                null);
        Target token =
                new Target("token", new UUID(random.nextLong(), random.nextLong()).toString(), "worker-" + n, "global");
        Object state = new Descriptions.TokenState(
                "worker-" + n,
                "client",
                List.of("deploy"),
                List.of(),
                false,
                Instant.now(),
                null,
                "platform",
                null,
                null);
        return switch (inBatch ? -1 : random.nextInt(10)) {
            case -1 ->
                Entry.success("token.create", by.inBatch("batch-" + block))
                        .on(token)
                        .because("Quarterly rotation")
                        .with(state);
            case 0 ->
                Entry.of("nomad.error", Outcome.FAILURE, Attribution.CONSOLE)
                        .failing(new Failure(500, "GET", "/v1/acl/tokens", "No cluster leader"));
            case 1 ->
                Entry.success("policy.update", by)
                        .on(new Target("policy", "deploy", "deploy", null))
                        .changing(Map.of("rules", "a"), Map.of("rules", "b"));
            case 2, 3 -> Entry.success("token.revoke", by).on(token).changing(state, null);
            case 4, 5 ->
                Entry.success("token.create", Attribution.OUTSIDE).on(token).with(state);
            default -> Entry.success("token.view", by).on(token);
        };
    }

    private static double bareScan(Lab lab) {
        try (Connection database = DriverManager.getConnection(
                        "jdbc:h2:" + lab.rig().data().resolve("console"), "", "");
                PreparedStatement page = database.prepareStatement(
                        "select * from audit_event where seq > ? order by seq fetch first 1000 rows only")) {
            return Report.median(3, () -> Report.perSecond(LARGE, () -> scan(page)));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void scan(PreparedStatement page) {
        try {
            for (long after = 0; after < LARGE; after += 1_000) {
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

    private static void export(Lab lab, String format) {
        try (InputStream body = open(lab, format)) {
            byte[] buffer = new byte[1 << 18];
            long bytes = 0;
            for (int read = 0; read >= 0; read = body.read(buffer)) {
                bytes += read;
            }
            assertThat(bytes).isGreaterThan(100L * LARGE);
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
