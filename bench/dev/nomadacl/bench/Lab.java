package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A real Nomad and the packaged jar, with its default settings and no proxy between them. */
final class Lab implements AutoCloseable {
    /** A console that runs out of memory ends, so that nothing waits on it. */
    static final String[] SMALL_HEAP = {"-Xmx256m", "-XX:+ExitOnOutOfMemoryError"};

    private static final Duration POLL = Duration.ofMillis(50);
    private static final int IDLE_CPU_MILLIS = 250;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Rig rig = Rig.standard();
    private final Fleet fleet;
    private @Nullable JarConsole console;
    private List<String> startedWith = List.of();

    Lab(Options options) {
        this(options, 20, 5);
    }

    Lab(Options options, int policies, int roles) {
        rig.with("NOMAD_ADDR", rig.nomad().address().toString());
        fleet = new Fleet(rig.admin(), policies, roles, options.seed());
    }

    Rig rig() {
        return rig;
    }

    Fleet fleet() {
        return fleet;
    }

    BareClient bare() {
        return new BareClient(rig.nomad().address(), rig.operatorSecret(), 32);
    }

    /** Stops the console if it runs, and starts it. Gives the milliseconds from its start until it is ready. */
    double start(String... jvmOptions) {
        stop();
        startedWith = List.of(jvmOptions);
        return Timing.millis(() -> {
            console = JarConsole.start(startedWith, JarConsole.environmentOf(rig));
            console.address();
        });
    }

    void stop() {
        try (JarConsole stopping = console) {
            if (isRunning()) {
                console().terminate();
                console().awaitExit();
            } else if (stopping != null) {
                System.err.println("The console ended by itself:\n" + stopping.output());
            }
        } finally {
            console = null;
        }
    }

    boolean isRunning() {
        return console != null && console.process().isAlive();
    }

    boolean hasSmallHeap() {
        return startedWith.equals(List.of(SMALL_HEAP));
    }

    JarConsole console() {
        return requireNonNull(console);
    }

    Api api() {
        return console().api(rig.operatorSecret());
    }

    WebUser signIn() {
        return WebUser.signedIn(console().address(), rig.operatorSecret());
    }

    /** Runs a batch to its end. Gives its id. */
    String run(Object request) {
        return awaitSuccess(api().start(request));
    }

    /** Fails unless all of the batch succeeds. Gives its id. */
    String awaitSuccess(String id) {
        Api api = api();
        JsonNode batch = await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(POLL)
                .until(() -> api.batch(id), now -> !now.path("state").asString().equals("running"));
        assertThat(batch.path("succeeded")).as("%s", batch).isEqualTo(batch.path("total"));
        return id;
    }

    /** Waits out work in the background, such as compaction, which begins after three quiet seconds. */
    void awaitIdle() {
        ProcessHandle process = console().process().toHandle();
        LongSupplier used =
                () -> process.info().totalCpuDuration().orElseThrow().toMillis();
        AtomicLong last = new AtomicLong(used.getAsLong());
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofSeconds(1))
                .during(Duration.ofSeconds(3))
                .until(() -> {
                    long now = used.getAsLong();
                    return now - last.getAndSet(now) < IDLE_CPU_MILLIS;
                });
    }

    /** Bytes in use after a full collection, which taking a histogram forces. */
    long heapAfterGc() {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        String histogram = Cli.output(
                new ProcessBuilder(
                        jcmd.toString(), String.valueOf(console().process().pid()), "GC.class_histogram"),
                "");
        return Long.parseLong(
                histogram.substring(histogram.strip().lastIndexOf(' ')).strip());
    }

    @Override
    public void close() {
        try (rig) {
            stop();
        }
    }
}
