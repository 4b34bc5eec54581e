package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1h30m                    | PT1H30M
            1.5H                     | PT1H30M
            .5h                      | PT30M
            1.h                      | PT1H
            +90s                     | PT90S
            30m1h1h                  | PT2H30M
            300ms                    | PT0.3S
            1us1µs1μs1ns             | PT0.000003001S
            0                        | PT0S
            -0s                      | PT0S
            2562047h47m16.854775807s | PT2562047H47M16.854775807S
            pt90m                    | PT1H30M
            PT0,5H                   | PT30M
            P1W                      | P7D
            P0Y0M1DT2H0M0S           | PT26H
            7d                       | P7D
            2 Weeks                  | P14D
            8\u00a0hours             | PT8H
            90 min                   | PT1H30M
            1 day 12 hours           | PT36H
            1 hour, 30 minutes       | PT1H30M
            1 hr and 30 secs         | PT1H30S
            36:00:05                 | PT36H5S
            """)
    void reads(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3600                     | needs a unit
            1h30                     | needs a unit
            1 000 s                  | needs a unit
            3 months                 | vary in length
            1y                       | vary in length
            P1M                      | vary in length
            -1h                      | negative
            2562047h47m16.854775808s | too long
            1,5h                     | comma
            1:30                     | hours and minutes
            8:00:00 AM               | not a duration
            2030-01-31               | not a duration
            never                    | not a duration
            1h and                   | not a duration
            PT                       | not a duration
            ''                       | not a duration
            """)
    void refusesAndNamesTheCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "PT0S, 0s, 0 seconds",
        "PT1.5S, 1s500ms, 1500 milliseconds",
        "PT1M, 1m, 1 minute",
        "PT90M, 1h30m, 90 minutes",
        "PT2H, 2h, 2 hours",
        "PT24H, 24h, 24 hours",
        "PT25H30M, 25h30m, 25 hours 30 minutes",
        "PT48H, 48h, 48 hours",
        "PT49H, 2d1h, 2 days 1 hour",
        "P7D, 7d, 7 days"
    })
    void writes(Duration duration, String compact, String words) {
        assertThat(Durations.compact(duration)).isEqualTo(compact);
        assertThat(Durations.words(duration)).isEqualTo(words);
    }

    @Property(seed = "1", tries = 500)
    void readsBackWhatIsWritten(@ForAll @LongRange long nanos) {
        Duration duration = Duration.ofNanos(nanos);
        assertThat(Durations.parse(Durations.compact(duration))).isEqualTo(duration);
        assertThat(Durations.parse(Durations.words(duration))).isEqualTo(duration);
        assertThat(Durations.parse(duration.toString())).isEqualTo(duration);
    }

    @Property(seed = "2", tries = 2000)
    void anyTextGivesADurationOrASentence(
            @ForAll @StringLength(max = 8) @Chars({'0', '9', '.', ',', ':', ' ', '-', 'h', 'm', 'P', 'T'})
                    String text) {
        try {
            assertThat(Durations.parse(text)).isGreaterThanOrEqualTo(Duration.ZERO);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal)
                    .isExactlyInstanceOf(IllegalArgumentException.class)
                    .hasMessageEndingWith(".");
        }
    }
}
