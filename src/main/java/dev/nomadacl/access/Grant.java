package dev.nomadacl.access;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a block says: a level, which may be empty, and capabilities. */
record Grant(String level, List<String> capabilities) {
    /** A short way to write the wanted bits, with no more beside them than Nomad forces on us. */
    static Grant covering(Terms terms, long wanted) {
        long nameable =
                terms.capabilities().stream().mapToLong(terms::capabilityBits).reduce(0, (a, b) -> a | b);
        Grant fitting = withLevel(terms, largestLevelWithin(terms, wanted), wanted);
        return Bits.all(nameable, wanted) ? fitting : new Grant(smallestLevelWith(terms, wanted), List.of());
    }

    long bits(Terms terms) {
        return capabilities.stream().mapToLong(terms::capabilityBits).reduce(terms.levelBits(level), (a, b) -> a | b);
    }

    private static Grant withLevel(Terms terms, String level, long wanted) {
        List<String> names = terms.names(wanted & ~terms.levelBits(level)).stream()
                .flatMap(action ->
                        smallest(terms.capabilities(), terms::capabilityBits, terms.actionBit(action)).stream())
                .distinct()
                .toList();
        return new Grant(level, names);
    }

    private static String largestLevelWithin(Terms terms, long wanted) {
        return terms.levels().stream()
                .filter(level -> Bits.all(wanted, terms.levelBits(level)))
                .max(Comparator.comparingInt(level -> Long.bitCount(terms.levelBits(level))))
                .orElse("");
    }

    private static String smallestLevelWith(Terms terms, long wanted) {
        return smallest(terms.levels(), terms::levelBits, wanted).orElseThrow();
    }

    private static Optional<String> smallest(List<String> words, Function<String, Long> bits, long wanted) {
        return words.stream()
                .filter(word -> Bits.all(bits.apply(word), wanted))
                .min(Comparator.comparingInt(word -> Long.bitCount(bits.apply(word))));
    }
}
