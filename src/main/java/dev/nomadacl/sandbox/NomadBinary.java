package dev.nomadacl.sandbox;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** Finds the Nomad binary that the user has. */
final class NomadBinary {

    private NomadBinary() {}

    static Path find(Map<String, String> environment) {
        String chosen = environment.getOrDefault("NOMAD_BIN", "");
        String searchPath = environment.getOrDefault("PATH", "");
        if (chosen.isEmpty()) {
            return locate("nomad", searchPath)
                    .orElseThrow(() -> new IllegalStateException(
                            "Nomad was not found: put nomad on PATH, or set NOMAD_BIN to its path."));
        }
        return locate(chosen, searchPath)
                .orElseThrow(() -> new IllegalStateException(
                        "NOMAD_BIN is " + chosen + ", which is not a program: correct it or unset it."));
    }

    /** As in a shell, only a bare name is looked for on the search path. */
    private static Optional<Path> locate(String program, String searchPath) {
        String folders = program.contains(File.separator) ? "" : searchPath;
        return Arrays.stream(folders.split(File.pathSeparator))
                .map(folder -> Path.of(folder).resolve(program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
