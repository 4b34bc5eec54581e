package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentTest {
    @Test
    void theOldestMakeRoomHoweverOftenTheyAreAskedFor() {
        Recent<Integer, String> recent = new Recent<>(100, Duration.ofHours(1));
        IntStream.range(0, 1_000).forEach(n -> {
            recent.put(n, "value " + n);
            assertThat(recent.get(0)).isEqualTo(n < 100 ? "value 0" : null);
        });

        assertThat(IntStream.range(0, 1_000).filter(n -> recent.get(n) != null))
                .isEqualTo(IntStream.range(900, 1_000).boxed().toList());
    }

    @Test
    void anEntryThatIsPutAgainIsTheNewest() {
        Recent<String, Integer> recent = new Recent<>(2, Duration.ofHours(1));
        recent.put("a", 1);
        recent.put("b", 2);
        recent.put("a", 3);
        recent.put("c", 4);

        assertThat(recent.get("a")).isEqualTo(3);
        assertThat(recent.get("b")).isNull();
    }

    @Test
    void whatIsOverLeavesWithoutBeingAskedFor() {
        Recent<String, String> recent = new Recent<>(10, Duration.ofMillis(50));
        for (String key : new String[] {"first", "after it had emptied"}) {
            recent.put(key, "secret");
            await().until(() -> recent.size() == 0);
            assertThat(recent.get(key)).isNull();
        }
    }
}
