package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void aQuoteHoldsNoSecretAndIsCutBetweenCharacters() {
        assertThat(Words.quote("x" + UUID.randomUUID())).isEqualTo("“x[masked]”");
        assertThat(Words.quote("x" + "😀".repeat(70))).isEqualTo("“x" + "😀".repeat(59) + "…”");
    }
}
