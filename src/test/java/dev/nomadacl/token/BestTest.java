package dev.nomadacl.token;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BestTest {
    @Property(seed = "1", tries = 200)
    void keepsWhatASortWouldPutFirst(
            @ForAll long seed,
            @ForAll @IntRange(max = 3_000) int count,
            @ForAll @IntRange(min = 1, max = 700) int wanted) {
        List<Integer> all = new Random(seed).ints(count, 0, 1_000).boxed().toList();
        Best<Integer> best = new Best<>(Integer::compare, wanted);

        all.forEach(best::offer);

        assertThat(best.sorted()).isEqualTo(all.stream().sorted().limit(wanted).toList());
        assertThat(best.leftSomeOut()).isEqualTo(count > wanted);
    }
}
