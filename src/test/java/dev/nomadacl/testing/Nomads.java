package dev.nomadacl.testing;

import dev.nomadacl.sandbox.LocalNomad;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Unused Nomads with the sandbox's own settings. A start is mostly a wait for an election, so they are started ahead,
 * while other tests run. One that nobody takes ends with the JVM.
 */
public final class Nomads {
    /** Set by Maven for tests. A benchmark wants no idle server beside it. */
    private static final boolean KEEPS_A_SPARE = Boolean.getBoolean("test.spare-nomad");

    private static final Map<Path, CompletableFuture<LocalNomad>> AHEAD = new HashMap<>();

    private Nomads() {}

    /** The caller closes it. */
    public static LocalNomad standard() {
        CompletableFuture<LocalNomad> taken = take(NomadBinaries.standard());
        if (KEEPS_A_SPARE) {
            startAhead(NomadBinaries.standard());
        }
        return taken.join();
    }

    /** The caller closes it. */
    public static LocalNomad of(String version) {
        return take(NomadBinaries.of(version)).join();
    }

    /** For a class that is about to ask for each of these. */
    public static void startAhead(List<String> versions) {
        versions.forEach(version -> startAhead(NomadBinaries.of(version)));
    }

    private static synchronized void startAhead(Path binary) {
        AHEAD.computeIfAbsent(binary, Nomads::start);
    }

    private static synchronized CompletableFuture<LocalNomad> take(Path binary) {
        return AHEAD.containsKey(binary) ? AHEAD.remove(binary) : start(binary);
    }

    private static CompletableFuture<LocalNomad> start(Path binary) {
        return CompletableFuture.supplyAsync(() -> LocalNomad.start(binary), task -> new Thread(task).start());
    }
}
