package dev.nomadacl.findings;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Guards;
import dev.nomadacl.grants.ByName;
import dev.nomadacl.grants.Roster;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.grants.TokenQualifier;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.web.Query;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Inspects the cluster, in one pass over its tokens. */
@Component
public final class Findings implements TokenQualifier {
    static final String QUALIFIER = "finding";

    /** One finding with the first of its subjects, by name. */
    record Listed(Finding finding, List<Subject> open, List<Subject> accepted) {}

    private final Inventory inventory;
    private final Roster roster;
    private final Rulebooks rulebooks;
    private final Guards guards;
    private final Acceptances acceptances;
    private final Duration oldAfter;

    Findings(
            Inventory inventory,
            Roster roster,
            Rulebooks rulebooks,
            Guards guards,
            Acceptances acceptances,
            @Value("${console.old-after}") String oldAfter) {
        this.inventory = inventory;
        this.roster = roster;
        this.rulebooks = rulebooks;
        this.guards = guards;
        this.acceptances = acceptances;
        this.oldAfter = Durations.parse(oldAfter);
    }

    public Mono<Overview> overview() {
        return rulebooks.read(book -> {
            Census census = new Census(Instant.now());
            List<Finding> found = inspect(book, census::add).values().stream()
                    .filter(finding -> !finding.isEmpty())
                    .toList();
            return new Overview(census.counts(book), census.expiries(), found);
        });
    }

    Mono<Finding> one(Concern concern, Caller caller) {
        return rulebooks.readFresh(concern.kind(), caller, book -> one(concern, book));
    }

    Mono<Listed> list(Concern concern, Caller caller, int limit) {
        return rulebooks.readFresh(concern.kind(), caller, book -> {
            Finding finding = one(concern, book);
            Inspection inspection = inspection(book);
            return new Listed(
                    finding,
                    ByName.first(finding.open(), limit).stream()
                            .map(each -> Subject.of(concern, each, inspection.detail(concern, each), null))
                            .toList(),
                    finding.accepted().stream()
                            .sorted(Comparator.comparing(
                                    each -> each.acceptance().until()))
                            .limit(limit)
                            .map(each -> Subject.of(
                                    concern,
                                    each.subject(),
                                    inspection.detail(concern, each.subject()),
                                    each.acceptance()))
                            .toList());
        });
    }

    @Override
    public String key() {
        return QUALIFIER;
    }

    /** Leaves out what has been accepted, so that mending a finding never touches that. */
    @Override
    public Predicate<Token> test(Query.Term term) {
        Concern concern = term.choice(Concern.BY_ID.values().stream()
                .filter(each -> each.kind() == Kind.TOKEN)
                .collect(Collectors.toMap(Concern::id, each -> each)));
        return TokenQualifier.among(one(concern, rulebooks.current()).open());
    }

    private Finding one(Concern concern, Rulebook book) {
        return requireNonNull(inspect(book, token -> {}).get(concern));
    }

    private Map<Concern, Finding> inspect(Rulebook book, Consumer<Token> eachToken) {
        acceptances.requireLoaded();
        Map<Concern, Finding> findings = new EnumMap<>(Concern.class);
        Arrays.stream(Concern.values())
                .forEach(concern -> findings.put(concern, new Finding(concern, new ArrayList<>(), new ArrayList<>())));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        BiConsumer<Concern, AclObject> found =
                (concern, subject) -> file(requireNonNull(findings.get(concern)), subject, today);
        Inspection inspection = inspection(book);
        Usage usage = new Usage(inventory);
        roster.forEach(book, (token, holding) -> {
            usage.add(holding);
            inspection.inspect(token, holding, found);
            eachToken.accept(token);
        });
        book.policies().forEach(policy -> inspection.inspect(policy, usage, found));
        book.roles().forEach(role -> inspection.inspect(role, usage, found));
        inventory.all(Kind.AUTH_METHOD).forEach(method -> inspection.inspect((AuthMethod) method, found));
        inventory.all(Kind.BINDING_RULE).forEach(rule -> inspection.inspect((BindingRule) rule, found));
        return findings;
    }

    private void file(Finding finding, AclObject subject, LocalDate today) {
        Acceptance acceptance = acceptances.of(finding.concern(), subject, today);
        if (acceptance == null) {
            finding.open().add(subject);
        } else {
            finding.accepted().add(new Finding.Accepted(subject, acceptance));
        }
    }

    private Inspection inspection(Rulebook book) {
        return new Inspection(book, guards, Instant.now(), oldAfter);
    }
}
