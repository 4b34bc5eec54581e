package dev.nomadacl.change.plan;

import dev.nomadacl.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what a batch will do.
 *
 * @param overlap in a rotation, for how long both tokens work once the new secrets are downloaded
 * @param parentId the batch that this one rolls back or finishes off
 */
public record Plan(
        Action action,
        List<Task> tasks,
        List<LeftOut> leftOut,
        List<String> warnings,
        @Nullable Duration overlap,
        @Nullable String parentId,
        boolean rollsBack) {

    private static final int LARGE = 25;

    static Plan of(Action action, List<Task> tasks, List<LeftOut> leftOut, List<String> warnings) {
        return new Plan(action, tasks, leftOut, warnings, null, null, false);
    }

    public Plan following(String batchId) {
        return new Plan(action, tasks, leftOut, warnings, overlap, batchId, false);
    }

    public Plan rollingBack(String batchId) {
        return new Plan(action, tasks, leftOut, warnings, overlap, batchId, true);
    }

    Plan warning(String sentence) {
        return new Plan(
                action,
                tasks,
                leftOut,
                Stream.concat(Stream.of(sentence), warnings.stream()).toList(),
                overlap,
                parentId,
                rollsBack);
    }

    public String title() {
        return action.verb() + " " + Words.count(tasks.size(), "token");
    }

    /** Whether all that was asked for had to be left out. What is already as it was asked to be is no refusal. */
    public boolean isRefused() {
        return tasks.isEmpty() && !rollsBack && leftOut.stream().anyMatch(token -> !token.isSatisfied());
    }

    public long managementCount() {
        return tasks.stream().filter(task -> task.spec().management()).count();
    }

    /** What a person has to type before a page starts this, or null if a click will do. */
    public @Nullable String confirmation() {
        if (action == Action.CREATE) {
            return managementCount() > 0 ? "management" : null;
        }
        return managementCount() > 0 || tasks.size() > LARGE ? action.label() + " " + tasks.size() : null;
    }
}
