package dev.nomadacl.change.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HoldsTest {

    private final Holds holds = new Holds();

    @Test
    void expectsOnlyTokensNewerThanASendThatIsStillOpen() {
        TokenSpec spec = TokenSpec.of(madeAt(0));
        List.of(10L, 10L, 20L).forEach(index -> holds.expect(spec, index));

        holds.stopExpecting(spec, 10);
        assertThat(expectedAmong(10, 11, 21)).containsExactly(11L, 21L);
        holds.stopExpecting(spec, 10);
        assertThat(expectedAmong(10, 11, 21)).containsExactly(21L);
        holds.stopExpecting(spec, 20);
        assertThat(expectedAmong(10, 11, 21)).isEmpty();
    }

    private LongStream expectedAmong(long... indexes) {
        return LongStream.of(indexes).filter(index -> holds.isExpected(madeAt(index)));
    }

    private static Token madeAt(long index) {
        return new Token("accessor", "twin", true, List.of(), List.of(), "global", Instant.EPOCH, null, index, index);
    }
}
