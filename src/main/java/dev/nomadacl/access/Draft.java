package dev.nomadacl.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the builder makes of its rows: rules, or the reasons why not.
 *
 * @param rules HCL; empty if there are messages
 */
public record Draft(String rules, List<Message> messages) {
    /**
     * One thing to mend.
     *
     * @param row counted from 1, blank rows included; null if the rows as a whole are at fault
     * @param field {@code namespace}, {@code level}, {@code capabilities} or {@code variables}
     */
    public record Message(@Nullable Integer row, @Nullable String field, String message) {}
}
