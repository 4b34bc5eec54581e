package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Nomad's own command line, as an operator's script would use it. */
final class Cli {
    private Cli() {}

    static void run(Rig rig, String script) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        shell.environment().keySet().removeIf(name -> name.startsWith("NOMAD_"));
        shell.environment()
                .putAll(Map.of(
                        "NOMAD",
                        NomadBinaries.standard().toString(),
                        "NOMAD_ADDR",
                        rig.nomad().address().toString(),
                        "NOMAD_TOKEN",
                        rig.operatorSecret()));
        try {
            assertThat(shell.start().onExit().join().exitValue()).as(script).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
