package dev.nomadacl.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class LineDiffTest {
    @Property(tries = 300, seed = "1")
    void everyLineHasItsNumberInEachText(
            @ForAll @Chars({'a', 'b', '\n'}) @StringLength(max = 60) String before,
            @ForAll @Chars({'a', 'b', '\n'}) @StringLength(max = 60) String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        LineDiff diff = LineDiff.of(before, after);

        assertThat(diff.changed()).isEqualTo(!old.equals(now));
        for (LineDiff.Line line : diff.lines()) {
            assertThat(line.oldNumber() == null || old.get(line.oldNumber() - 1).equals(line.text()))
                    .isTrue();
            assertThat(line.newNumber() == null || now.get(line.newNumber() - 1).equals(line.text()))
                    .isTrue();
        }
        assertThat(count(diff, "added") - count(diff, "removed")).isEqualTo(now.size() - old.size());
    }

    @Example
    void oneChangeInALongTextShowsWithItsContext() {
        String same = "x\n".repeat(10_000);

        assertThat(LineDiff.of(same + "read", same + "write").lines())
                .extracting(LineDiff.Line::text)
                .containsExactly("x", "x", "x", "9,994 unchanged lines", "x", "x", "x", "read", "write");
    }

    @Example
    void longTextsWithNothingInCommonAreShownAsReplaced() {
        assertThat(count(LineDiff.of("a\n".repeat(50_000), "b\n".repeat(50_000)), "added"))
                .isEqualTo(50_000);
    }

    private static long count(LineDiff diff, String kind) {
        return diff.lines().stream().filter(line -> line.kind().equals(kind)).count();
    }
}
