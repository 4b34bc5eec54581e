package dev.nomadacl.grants;

import dev.nomadacl.access.AccessChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change of a policy or role would do.
 *
 * @param holders the tokens that hold it and have not expired
 * @param affected those of them whose access changes, or may
 * @param groups the tokens to which the same happens, most first
 * @param anonymous what happens to requests without a token, if anything can
 * @param notes whatever else it touches, in sentences
 */
public record Impact(
        int holders,
        int affected,
        List<Group> groups,
        @Nullable AccessChange anonymous,
        List<String> notes) {
    /** @param tokens the first by name */
    public record Group(int total, List<TokenRef> tokens, AccessChange change) {}

    /** Those affected in ways for which there was no room. */
    public int unlisted() {
        return affected - groups.stream().mapToInt(Group::total).sum();
    }
}
