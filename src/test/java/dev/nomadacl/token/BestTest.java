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
        List<Integer> even = all.stream().filter(n -> n % 2 == 0).sorted().toList();

        Best<Integer> best = all.parallelStream()
                .collect(() -> new Best<Integer>(Integer::compare, n -> n % 2 == 0, wanted), Best::offer, Best::merge);

        assertThat(best.sorted()).isEqualTo(even.stream().limit(wanted).toList());
        assertThat(best.total()).isEqualTo(count);
        assertThat(best.leftSomeOut()).isEqualTo(even.size() > wanted);
    }
}
