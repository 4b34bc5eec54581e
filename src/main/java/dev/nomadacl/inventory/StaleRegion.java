package dev.nomadacl.inventory;

import dev.nomadacl.text.Words;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A region that the inventory is not following just now.
 *
 * @param since null if it has not answered since the console started
 */
public record StaleRegion(String name, @Nullable Instant since, String why) {
    public static String sentenceAbout(Collection<String> names) {
        return (names.size() == 1 ? "The region " : "The regions ")
                + names.stream().sorted().map(Words::quote).collect(Collectors.joining(", ")) + " cannot be reached.";
    }
}
