package dev.nomadacl.change.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.Listing;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MatchingTest {

    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    @Property(seed = "1", tries = 500)
    void claimsEveryTokenThatItsSendsMadeOnceAndNothingElse(@ForAll long seed) {
        Random random = new Random(seed);
        Duration skew = Duration.ofMinutes(random.nextInt(600) - 300);
        List<Doubt> doubts = new ArrayList<>();
        List<Token> ours = new ArrayList<>();
        List<Token> listed = new ArrayList<>();
        for (int position = random.nextInt(30); position > 0; position--) {
            String name = "name-" + random.nextInt(3);
            int sent = 100 + random.nextInt(1_500);
            doubts.add(doubt(position, name, sent));
            if (random.nextBoolean()) {
                ours.add(token(name, sent + random.nextInt(590), skew));
            }
            listed.add(token(name, random.nextInt(50), skew));
            listed.add(token(name, 2_200 + random.nextInt(50), skew));
            listed.add(token("other", sent, skew));
        }
        listed.addAll(ours);
        Collections.shuffle(listed, random);

        Matching matching = match(doubts, listed, skew);

        assertThat(matching.contested()).isEmpty();
        assertThat(matching.found().values()).containsExactlyInAnyOrderElementsOf(ours);
        matching.found()
                .forEach((doubt, token) ->
                        assertThat(token.name()).isEqualTo(doubt.spec().name()));
    }

    @Property(seed = "2", tries = 200)
    void adoptsNoneOfMoreCandidatesThanSends(@ForAll long seed) {
        Random random = new Random(seed);
        List<Doubt> doubts = IntStream.rangeClosed(0, random.nextInt(10))
                .mapToObj(n -> doubt(n, "twin", 100))
                .toList();
        List<Token> tokens = IntStream.rangeClosed(0, doubts.size() + random.nextInt(3))
                .mapToObj(n -> token("twin", 100 + random.nextInt(500), Duration.ZERO))
                .toList();

        Matching matching = match(doubts, tokens, Duration.ZERO);

        assertThat(matching.found()).isEmpty();
        assertThat(matching.contested()).containsExactlyInAnyOrderElementsOf(doubts);
    }

    @Test
    void givesATokenToAnItemThatNeedsOneBeforeCallingItSurplus() {
        Doubt stray = doubt(0, "twin", 100).strayed(101);
        Doubt open = doubt(0, "twin", 102);

        assertThat(match(List.of(stray, open), List.of(token("twin", 103, Duration.ZERO)), Duration.ZERO)
                        .found())
                .containsOnlyKeys(open);
    }

    @Test
    void ignoresATokenFromJustBeforeTheBatch() {
        assertThat(match(List.of(doubt(0, "twin", 100)), List.of(token("twin", 99, Duration.ZERO)), Duration.ZERO)
                        .found())
                .isEmpty();
    }

    private static Matching match(List<Doubt> doubts, List<Token> unclaimed, Duration skew) {
        return Matching.of(doubts, new Listing<>(unclaimed, 10_000, skew));
    }

    /** Nomad's index goes up by one a second here, and each send is the first of its batch. */
    private static Doubt doubt(int position, String name, int second) {
        return new Doubt(
                "batch",
                position,
                TokenSpec.of(token(name, 0, Duration.ZERO)),
                START.plusSeconds(second),
                second - 1,
                false);
    }

    private static Token token(String name, int second, Duration skew) {
        return new Token(
                UUID.randomUUID().toString(),
                name,
                true,
                List.of(),
                List.of(),
                "global",
                START.plusSeconds(second).plus(skew),
                null,
                second,
                second);
    }
}
