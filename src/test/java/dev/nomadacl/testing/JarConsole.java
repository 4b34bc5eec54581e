package dev.nomadacl.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** The packaged jar in a process of its own, in an empty folder. Only {@code *IT} classes run after it is built. */
public final class JarConsole implements AutoCloseable {

    private static final Path JAR = Path.of("target/nomad-acl-console.jar").toAbsolutePath();
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Pattern READY = Pattern.compile("is ready at ([^\\s\"]+)[\\s\"]");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final Process process;

    private JarConsole(List<String> jvmOptions, Map<String, String> environment, String... arguments)
            throws IOException {
        folder = Files.createTempDirectory("console-jar-");
        ProcessBuilder program = new ProcessBuilder(JAVA.toString(), "-jar", JAR.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        program.command().addAll(1, jvmOptions);
        program.command().addAll(List.of(arguments));
        program.environment().keySet().removeIf(name -> name.matches("(NOMAD|CONSOLE|SERVER|SPRING)_.*"));
        program.environment().put("SERVER_PORT", "0");
        program.environment().putAll(environment);
        process = program.start();
    }

    /** Does not wait. The console inherits none of its settings from this process, and takes a free port. */
    public static JarConsole start(Map<String, String> environment, String... arguments) {
        return start(List.of("-XX:TieredStopAtLevel=1"), environment, arguments);
    }

    public static JarConsole start(List<String> jvmOptions, Map<String, String> environment, String... arguments) {
        assertThat(JAR).exists();
        try {
            return new JarConsole(jvmOptions, environment, arguments);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In place of the rig's own console, with its settings and data folder. Waits until it is ready. */
    public static JarConsole on(Rig rig) {
        JarConsole console = start(environmentOf(rig));
        try {
            console.address();
            return console;
        } catch (RuntimeException | AssertionError e) {
            console.close();
            throw e;
        }
    }

    public static Map<String, String> environmentOf(Rig rig) {
        Map<String, String> environment = new HashMap<>();
        rig.settings()
                .forEach((name, value) ->
                        environment.put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value.toString()));
        return environment;
    }

    /** Waits until the console is ready. */
    public URI address() {
        return URI.create(awaitOutput(READY).group(1));
    }

    public Api api(String secret) {
        URI address = address();
        return new Api(() -> address, secret);
    }

    /** Standard output and standard error so far. */
    public String output() {
        try {
            return Files.readString(folder.resolve("output"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives the first match, and fails if the process ends without one. */
    public Matcher awaitOutput(Pattern wanted) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> !process.isAlive() || wanted.matcher(output()).find());
        Matcher match = wanted.matcher(output());
        assertThat(match.find()).as("%s in: %s", wanted, output()).isTrue();
        return match;
    }

    public int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        process.toHandle().destroy();
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    public Process process() {
        return process;
    }

    /** The working directory. */
    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        kill();
        children.forEach(ProcessHandle::destroyForcibly);
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
