package dev.nomadacl.scripts;

import dev.nomadacl.testing.FakeProgram;
import dev.nomadacl.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A home folder with a copy of the scripts, and a PATH of basic tools and whatever the test installs. */
final class Machine {

    private static final List<String> BASIC_TOOLS =
            List.of("bash", "chmod", "cp", "dirname", "env", "find", "mkdir", "mktemp", "mv", "rm", "sed", "tail");

    final Path home;
    final Path checkout;
    final Map<String, String> environment = new HashMap<>();
    private final Path bin;

    Machine(Path temp) throws IOException {
        home = Files.createDirectories(temp.toRealPath().resolve("home folder"));
        checkout = Files.createDirectories(home.resolve("console"));
        bin = Files.createDirectories(home.resolve("bin"));
        try (Stream<Path> scripts = Files.walk(Path.of("scripts"))) {
            for (Path script : scripts.toList()) {
                Files.copy(script, checkout.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        for (String tool : BASIC_TOOLS) {
            install(tool, "exec '" + realTool(tool) + "' \"$@\"");
        }
        environment.put("HOME", home.toString());
        environment.put("PATH", bin.toString());
    }

    Path install(String program, String commands) throws IOException {
        return FakeProgram.write(bin.resolve(program), commands);
    }

    ProcessBuilder command(String script, String... arguments) {
        var words = new ArrayList<>(List.of(checkout.resolve(script).toString()));
        words.addAll(List.of(arguments));
        var command = new ProcessBuilder(words).directory(home.toFile());
        command.environment().clear();
        command.environment().putAll(environment);
        return command;
    }

    Finished run(String script, String... arguments) {
        return Finished.run(command(script, arguments));
    }

    private static Path realTool(String name) {
        return Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
    }
}
