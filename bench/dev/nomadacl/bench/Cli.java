package dev.nomadacl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Nomad's own command line, as an operator's script would use it. */
final class Cli {
    private Cli() {}

    static void create(Rig rig, List<Wish> wishes) {
        String lines = wishes.stream().map(wish -> wish.cliArguments() + "\n").collect(Collectors.joining());
        run(rig, "xargs -P10 -L1 \"$NOMAD\" acl token create", lines);
    }

    static void list(Rig rig) {
        run(rig, "\"$NOMAD\" acl token list", "");
    }

    private static void run(Rig rig, String script, String input) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        shell.environment().keySet().removeIf(name -> name.startsWith("NOMAD_"));
        shell.environment()
                .putAll(Map.of(
                        "NOMAD",
                        NomadBinaries.standard().toString(),
                        "NOMAD_ADDR",
                        rig.nomad().address().toString(),
                        "NOMAD_TOKEN",
                        rig.operatorSecret()));
        output(shell, input);
    }

    /** Fails unless the program succeeds. */
    static String output(ProcessBuilder program, String input) {
        try {
            Process process =
                    program.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s", program.command())
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
