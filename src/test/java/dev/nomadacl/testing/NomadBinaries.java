package dev.nomadacl.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Nomad binaries for tests, from {@code scripts/get-nomad}. One that cannot be had fails the test. */
public final class NomadBinaries {

    public static final List<String> VERSIONS = List.of("1.3.14", "1.4.9", "1.5.0", "1.6.3", "1.9.7", "1.11.3");

    private static final Map<List<String>, Path> FOUND = new ConcurrentHashMap<>();

    private NomadBinaries() {}

    /** {@code NOMAD_BIN}, else the one on {@code PATH}, else the default version. */
    public static Path standard() {
        return FOUND.computeIfAbsent(List.of("scripts/get-nomad"), NomadBinaries::ask);
    }

    public static Path of(String version) {
        return FOUND.computeIfAbsent(List.of("scripts/get-nomad", version), NomadBinaries::ask);
    }

    private static Path ask(List<String> command) {
        Finished script = Finished.run(new ProcessBuilder(command));
        if (script.status() != 0) {
            throw new IllegalStateException(script.err());
        }
        return Path.of(script.out().strip());
    }
}
