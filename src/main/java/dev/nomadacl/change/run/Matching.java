package dev.nomadacl.change.run;

import dev.nomadacl.nomad.Listing;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Pairs doubtful sends with the unclaimed tokens that they could have made. Tokens of one specification are all alike,
 * so it does not matter which send made which, as long as each is used once.
 *
 * @param contested sends whose specification has more candidates than sends: someone else is making such tokens too
 * @param listedAt the index of the list
 */
record Matching(Map<Doubt, Token> found, Set<Doubt> contested, long listedAt) {
    /** Items that still need a token choose first, and the earliest send first, since its time runs out soonest. */
    private static final Comparator<Doubt> TURN = Comparator.comparing(Doubt::stray)
            .thenComparing(Doubt::sentAt)
            .thenComparing(Doubt::batchId)
            .thenComparingInt(Doubt::position);

    static Matching of(List<Doubt> doubts, Listing<Token> unclaimed) {
        Matching matching = new Matching(new HashMap<>(), new HashSet<>(), unclaimed.index());
        Map<TokenSpec, List<Token>> tokens = unclaimed.items().stream()
                .sorted(Comparator.comparingLong(Token::createIndex))
                .collect(Collectors.groupingBy(TokenSpec::of));
        doubts.stream()
                .sorted(TURN)
                .collect(Collectors.groupingBy(Doubt::spec))
                .forEach((spec, sends) ->
                        matching.pair(sends, tokens.getOrDefault(spec, List.of()), unclaimed.clockSkew()));
        return matching;
    }

    private void pair(List<Doubt> sends, List<Token> alike, Duration clockSkew) {
        Set<Token> candidates = alike.stream()
                .filter(token -> sends.stream().anyMatch(send -> send.couldHaveMade(token, clockSkew)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (candidates.size() > sends.size()) {
            contested.addAll(sends);
            return;
        }
        for (Doubt send : sends) {
            candidates.stream()
                    .filter(token -> send.couldHaveMade(token, clockSkew))
                    .findFirst()
                    .ifPresent(token -> {
                        candidates.remove(token);
                        found.put(send, token);
                    });
        }
    }
}
