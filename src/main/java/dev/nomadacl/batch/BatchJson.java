package dev.nomadacl.batch;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nomadacl.change.plan.Action;
import dev.nomadacl.change.plan.LeftOut;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.change.run.Batch;
import dev.nomadacl.change.run.Item;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A batch as the API shows it. */
record BatchJson(
        String id,
        Action action,
        Batch.State state,
        int total,
        int succeeded,
        int failed,
        int unknown,
        int pending,
        int surplus,
        Instant createdAt,
        @Nullable Instant endedAt,
        @Nullable String creator,
        @Nullable String reason,
        @Nullable String pausedBy,
        @Nullable String stopReason,
        @Nullable String parentId,
        @Nullable String rollbackId,
        List<LeftOut.Group> leftOut) {

    /** @param accessorId the token that the item made, or else the one that it acts on */
    record ItemJson(
            int position,
            String name,
            Item.State state,
            @Nullable String accessorId,
            @Nullable String replaces,
            @Nullable String message,
            boolean adopted) {
        static ItemJson of(Item item, Batch batch) {
            boolean makes = batch.action().makesTokens();
            return new ItemJson(
                    item.position(),
                    item.task().spec().name(),
                    item.state(),
                    makes ? item.made() : item.task().subject(),
                    makes ? item.task().subject() : null,
                    item.message(),
                    item.adopted());
        }
    }

    record DryRun(int total, List<Planned> tokens, List<String> warnings, List<LeftOut> leftOut) {
        static DryRun of(Plan plan, Inventory inventory) {
            Stream<String> leftOut = LeftOut.byReason(plan.leftOut()).stream()
                    .map(group -> "Left out: " + Words.count(group.count(), "token") + ". " + group.reason());
            return new DryRun(
                    plan.tasks().size(),
                    plan.tasks().stream()
                            .map(task -> Planned.of(task, inventory))
                            .toList(),
                    Stream.concat(plan.warnings().stream(), leftOut).toList(),
                    plan.leftOut());
        }
    }

    record Planned(
            String name,
            String type,
            List<String> policies,
            List<String> roles,
            @Nullable Long ttlSeconds,
            boolean global,
            @Nullable String region,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String accessorId,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String owner,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String note) {
        static Planned of(Task task, Inventory inventory) {
            TokenSpec spec = task.spec();
            Duration lifetime = spec.lifetime();
            return new Planned(
                    spec.name(),
                    spec.type(),
                    spec.policies(),
                    inventory.roleNames(spec.roleIds()),
                    lifetime == null ? null : lifetime.toSeconds(),
                    spec.global(),
                    spec.region(),
                    task.subject(),
                    task.owner(),
                    task.note());
        }
    }

    static BatchJson of(Batch batch, @Nullable String pausedBy) {
        Batch.Counts counts = batch.counts();
        return new BatchJson(
                batch.id(),
                batch.action(),
                batch.state(),
                counts.total(),
                counts.succeeded(),
                counts.failed(),
                counts.unknown(),
                counts.pending(),
                counts.surplus(),
                batch.createdAt(),
                batch.endedAt(),
                batch.creator(),
                batch.reason(),
                pausedBy,
                batch.stopReason(),
                batch.parentId(),
                batch.rollbackId(),
                batch.leftOut());
    }
}
