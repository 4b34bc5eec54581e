package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    private static final List<String> CHOICES = List.of("ttl", "deploys", "deploy", "ReadOnly");

    @ParameterizedTest
    @CsvSource({"tll, ttl", "tlt, ttl", "TTL, ttl", "readonyl, ReadOnly", "redonli, ReadOnly", "deplo, deploy"})
    void findsTheNearestChoice(String typed, String meant) {
        assertThat(Spelling.nearest(typed, CHOICES)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "url", "destroy", "readwrite"})
    void offersNothingForAnotherWord(String typed) {
        assertThat(Spelling.nearest(typed, CHOICES)).isEmpty();
    }
}
