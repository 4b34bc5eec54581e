package dev.nomadacl.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {

    private static final String SCRIPT = "scripts/run";
    private static final String MAKE_JAR = "mkdir -p target; : >target/nomad-acl-console.jar";

    private Machine machine;
    private Path nomad;
    private Path jar;

    @BeforeEach
    void aCheckoutWhoseToolsOnlyReport(@TempDir Path temp) throws IOException {
        machine = new Machine(temp);
        Files.createFile(machine.checkout.resolve("pom.xml"));
        Files.createDirectories(machine.checkout.resolve("src/main"));
        jar = machine.checkout.resolve("target/nomad-acl-console.jar");
        nomad = machine.install("nomad", "");
        machine.install("javac", "");
        machine.install("java", "printf '%s\\n' \"in $PWD\" \"with $NOMAD_BIN\" \"$@\"");
        machine.install("mvn", MAKE_JAR);
    }

    @Test
    void startsTheDemoInTheCallersFolder() {
        assertThat(machine.run(SCRIPT, "two words").out().lines())
                .containsExactly("in " + machine.home, "with " + nomad, "-jar", jar.toString(), "--demo", "two words");
    }

    @Test
    void startsOnTheClusterAtNomadAddrUnlessAskedForTheDemo() {
        machine.environment.put("NOMAD_ADDR", "http://nomad.invalid");

        assertThat(machine.run(SCRIPT).out().lines()).endsWith("with ", "-jar", jar.toString());
        assertThat(machine.run(SCRIPT, "--demo").out().lines())
                .endsWith("with " + nomad, "-jar", jar.toString(), "--demo");
    }

    @Test
    void helpNeedsNoNomad() {
        assertThat(machine.run(SCRIPT, "--help").out().lines()).endsWith("with ", "-jar", jar.toString(), "--help");
    }

    @Test
    void buildsOnlyWhenSourcesAreNewer() throws IOException {
        assertThat(machine.run(SCRIPT).err()).startsWith("Building");
        assertThat(machine.run(SCRIPT).err()).isEmpty();

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        assertThat(machine.run(SCRIPT).err()).startsWith("Building");
    }

    @Test
    void aFailedBuildLeavesNoJar() throws IOException {
        machine.install("mvn", MAKE_JAR + "; exit 1");

        Finished script = machine.run(SCRIPT);

        assertThat(script.status()).isOne();
        assertThat(script.out()).isEmpty();
        assertThat(jar).doesNotExist();
    }

    @Test
    void namesAMissingTool() throws IOException {
        Files.delete(nomad.resolveSibling("mvn"));
        assertThat(machine.run(SCRIPT).err()).startsWith("Install Maven").hasLineCount(1);

        Files.delete(nomad.resolveSibling("javac"));
        assertThat(machine.run(SCRIPT).err()).startsWith("Install JDK 17").hasLineCount(1);
    }
}
