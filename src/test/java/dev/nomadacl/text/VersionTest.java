package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionTest {
    @ParameterizedTest
    @CsvSource({"1.6.3, 1.6.3", "1.11.3+ent, 1.11.3", "v2.0.0-beta.1, 2.0.0", "unknown, 0.0.0"})
    void readsAVersion(String text, String numbers) {
        assertThat(Version.parse(text)).hasToString(numbers);
    }
}
