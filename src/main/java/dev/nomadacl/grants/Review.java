package dev.nomadacl.grants;

import dev.nomadacl.access.Problem;
import dev.nomadacl.web.LineDiff;
import java.util.List;

/**
 * All that there is to check before anything but a token is saved or deleted.
 *
 * @param version that of the state which it was compared with, and from which a save has to start
 * @param facts how its name, description and links change, and {@code rules} how a policy's text does
 * @param problems what lint finds in the new rules
 */
public record Review(
        String action,
        String version,
        boolean changesNothing,
        LineDiff facts,
        LineDiff rules,
        List<Problem> problems,
        Impact impact) {

    public boolean deletes() {
        return action.endsWith(".delete");
    }
}
