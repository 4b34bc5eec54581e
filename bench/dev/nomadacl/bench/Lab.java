package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A real Nomad and the packaged jar, with its default settings and no proxy between them. */
final class Lab implements AutoCloseable {
    private final Rig rig = Rig.standard();
    private @Nullable JarConsole console;

    Lab() {
        rig.with("NOMAD_ADDR", rig.nomad().address().toString());
    }

    Rig rig() {
        return rig;
    }

    BareClient bare() {
        return new BareClient(rig.nomad().address(), rig.operatorSecret());
    }

    /** Stops the console if it runs, starts it, and waits until it is ready. */
    void start(String... jvmOptions) {
        stop();
        console = JarConsole.start(List.of(jvmOptions), JarConsole.environmentOf(rig));
        console.address();
    }

    void stop() {
        if (console != null) {
            console.terminate();
            console.awaitExit();
            console.close();
            console = null;
        }
    }

    JarConsole console() {
        return requireNonNull(console);
    }

    Api api() {
        return console().api(rig.operatorSecret());
    }

    /** Runs a batch to its end, and fails unless all of it succeeded. Gives its id. */
    String run(Map<String, ?> request) {
        JsonNode batch = api().run(request);
        assertThat(batch.path("succeeded")).as("%s", batch).isEqualTo(batch.path("total"));
        return batch.path("id").asString();
    }

    @Override
    public void close() {
        stop();
        rig.close();
    }
}
