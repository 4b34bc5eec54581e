package dev.nomadacl.change.plan;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.TokenRequest;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plans new tokens. */
@Component
public final class CreatePlanner {
    private static final Duration SOON = Duration.ofMinutes(30);
    private static final int EXAMPLES = 3;

    private final Planning planning;
    private final Inventory inventory;
    private final Masking masking;

    CreatePlanner(Planning planning, Inventory inventory, Masking masking) {
        this.planning = planning;
        this.inventory = inventory;
        this.masking = masking;
    }

    public Mono<Plan> plan(NewTokens request, Caller caller) {
        return plan(request, caller, UnaryOperator.identity());
    }

    /** @param report turns all the faults into those that a refusal lists */
    public Mono<Plan> plan(NewTokens request, Caller caller, UnaryOperator<List<Fault>> report) {
        return planning.plan(Attribution.to(caller), () -> Mono.just(draft(request, caller, report)));
    }

    private Plan draft(NewTokens request, Caller caller, UnaryOperator<List<Fault>> report) {
        Fields fields = new Fields(inventory, masking);
        List<Task> tasks = new ArrayList<>();
        for (TokenRequest row : request.rows()) {
            expand(row, request, fields, tasks);
        }
        fields.refuseIfFaulty(request.faults(), report);
        if (tasks.isEmpty()) {
            throw Refused.invalid("create", "There are no tokens in this request.");
        }
        List<LeftOut> leftOut = new ArrayList<>();
        List<Task> wanted = request.skipExisting() ? withoutExisting(tasks, leftOut) : tasks;
        List<String> warnings = new ArrayList<>(request.warnings());
        warnings.addAll(warnings(wanted, caller));
        return Plan.of(Action.CREATE, wanted, leftOut, warnings);
    }

    private static void expand(TokenRequest row, NewTokens request, Fields fields, List<Task> tasks) {
        boolean literal = request.literalNames();
        fields.at(row.row() > 0 ? row.row() : null);
        long count = fields.count(row.count());
        Planning.checkSize(tasks.size() + count);
        IntFunction<String> name = n -> literal ? row.name() : Fields.numbered(row.name(), n);
        boolean usable = literal ? fields.name(row.name()) : fields.requiredName(name.apply((int) count));
        if (request.sharedFields()) {
            fields.at(null);
        }
        TokenSpec spec = spec(row, fields);
        String owner = fields.text("owner", row.owner());
        String note = fields.text("note", row.note());
        for (int n = 1; n <= count; n++) {
            tasks.add(Task.create(usable ? spec.named(name.apply(n)) : spec, owner, note));
        }
    }

    private static TokenSpec spec(TokenRequest row, Fields fields) {
        boolean management = fields.management(row.type());
        String wrongGrants = Fields.whyNotGrants(
                management, !row.policies().isEmpty() || !row.roles().isEmpty());
        if (wrongGrants != null) {
            fields.fault("policies", wrongGrants);
        }
        return new TokenSpec(
                row.name(),
                management,
                management ? List.of() : fields.policies(row.policies()),
                management ? List.of() : fields.roleIds(row.roles()),
                fields.region(row.global(), row.region()),
                fields.lifetime(row.ttl()));
    }

    /** Each existing token stands in for one that was asked for, so ten of one name need ten to exist. */
    private List<Task> withoutExisting(List<Task> tasks, List<LeftOut> leftOut) {
        Map<TokenSpec, Deque<Token>> existing = namesakes(tasks)
                .collect(Collectors.groupingBy(
                        token -> identity(TokenSpec.of(token)), Collectors.toCollection(ArrayDeque::new)));
        List<Task> wanted = new ArrayList<>();
        for (Task task : tasks) {
            Deque<Token> same = existing.get(identity(task.spec()));
            if (same == null || same.isEmpty()) {
                wanted.add(task);
            } else {
                leftOut.add(new LeftOut(same.remove().id(), task.spec().name(), LeftOut.EXISTS));
            }
        }
        return wanted;
    }

    private TokenSpec identity(TokenSpec spec) {
        List<String> liveRoles = inventory.liveRoleIds(spec.roleIds());
        return new TokenSpec(spec.name(), spec.management(), spec.policies(), liveRoles, spec.region(), null);
    }

    private Stream<Token> namesakes(List<Task> tasks) {
        Set<String> names = tasks.stream().map(task -> task.spec().name()).collect(Collectors.toSet());
        Instant now = Instant.now();
        return inventory.tokens().filter(token -> names.contains(token.name()) && !token.expiredAt(now));
    }

    private List<String> warnings(List<Task> tasks, Caller caller) {
        List<String> warnings = new ArrayList<>();
        List<String> taken =
                namesakes(tasks).map(Token::name).distinct().sorted().toList();
        if (!taken.isEmpty()) {
            String examples = taken.stream().limit(EXAMPLES).map(Words::quote).collect(Collectors.joining(", "));
            warnings.add(
                    Words.count(taken.size(), "name") + (taken.size() == 1 ? " already exists: " : " already exist: ")
                            + examples + (taken.size() > EXAMPLES ? " and more" : "")
                            + ". Nomad allows that, and the old tokens stay valid.");
        }
        warnings.addAll(warningsFor(tasks, caller));
        return warnings;
    }

    static List<String> warningsFor(List<Task> tasks, Caller caller) {
        List<String> warnings = new ArrayList<>();
        long endless =
                tasks.stream().filter(task -> task.spec().lifetime() == null).count();
        if (endless > 0) {
            warnings.add(Words.count(endless, "token") + " will never expire.");
        }
        warnings.addAll(ownExpiry(caller));
        return warnings;
    }

    static List<String> ownExpiry(Caller caller) {
        return caller.token().expiredAt(Instant.now().plus(SOON))
                ? List.of("Your own token expires within " + Durations.words(SOON)
                        + ". When it does the batch stops, and downloading its secrets needs another management token.")
                : List.of();
    }
}
