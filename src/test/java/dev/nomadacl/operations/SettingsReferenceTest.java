package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingsReferenceTest {
    /** In a placeholder, as an argument of getProperty, or by its variable's name. */
    private static final Pattern SETTING =
            Pattern.compile("(?:\\$\\{|Property\\(\\s*\"|\"(?=NOMAD_))(console\\.[a-z.-]+|NOMAD_[A-Z_]+)");

    @Test
    void everySettingThatTheCodeReadsIsInTheReference() throws IOException {
        Set<String> read = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path source : files.filter(Files::isRegularFile).toList()) {
                settingsIn(Files.readString(source)).forEach(read::add);
            }
        }
        String reference = Files.readString(Path.of("docs/settings.md"));

        assertThat(read).contains("NOMAD_ADDR", "CONSOLE_READ_ONLY");
        assertThat(read.stream().filter(setting -> !reference.contains("`" + setting + "`")))
                .as("missing from docs/settings.md")
                .isEmpty();
    }

    private static Stream<String> settingsIn(String source) {
        return SETTING.matcher(source)
                .results()
                .map(found -> found.group(1).toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"));
    }
}
