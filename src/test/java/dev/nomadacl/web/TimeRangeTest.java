package dev.nomadacl.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeRangeTest {
    private static final Instant NOW = Instant.parse("2027-03-10T12:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "<24h, 2027-03-09T12:00:01Z, 2027-03-09T11:59:59Z",
        ">7d, 2027-03-03T11:59:59Z, 2027-03-03T12:00:01Z",
        "2027-03-01, 2027-03-01T23:59:59Z, 2027-03-02T00:00:00Z",
        ">2027-03-01, 2027-03-02T00:00:00Z, 2027-03-01T23:59:59Z",
        ">=2027-03-01, 2027-03-01T00:00:00Z, 2027-02-28T23:59:59Z",
        "<2027-03-01, 2027-02-28T23:59:59Z, 2027-03-01T00:00:00Z",
        "<=2027-03-01, 2027-03-01T23:59:59Z, 2027-03-02T00:00:00Z",
        "2027-02-01..2027-02-28, 2027-02-28T23:59:59Z, 2027-03-01T00:00:00Z",
        "2027-03-01t10:30, 2027-03-01T10:30:59Z, 2027-03-01T10:31:00Z",
        ">=2027-03-01T10:30:00+02:00, 2027-03-01T08:30:00Z, 2027-03-01T08:29:59Z"
    })
    void hasItsEdgeWhereItWasWritten(String typed, Instant inside, Instant outside) {
        TimeRange range = TimeRange.past(term(typed), NOW);
        assertThat(range.contains(inside)).isTrue();
        assertThat(range.contains(outside)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "<24", "01/02/2027", "2027-13-01", "..", "2027-01-01..", "<", "<99999999999d"})
    void saysHowToWriteATime(String typed) {
        assertThatThrownBy(() -> TimeRange.past(term(typed), NOW))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("created:<24h");
    }

    @Property(seed = "3")
    void aTimeAheadIsEitherWithinOrBeyondAndOneBehindIsNeither(
            @ForAll @LongRange(min = 1, max = 10_000) long minutes,
            @ForAll @LongRange(min = -1_000_000, max = 1_000_000) long offset) {
        Instant time = NOW.plusSeconds(offset);
        long matches = Stream.of("<", ">")
                .filter(sign ->
                        TimeRange.future(term(sign + minutes + "m"), NOW).contains(time))
                .count();
        assertThat(matches).isEqualTo(offset < 0 ? 0 : 1);
    }

    private static Query.Term term(String value) {
        return new Query.Term(false, "created", value);
    }
}
