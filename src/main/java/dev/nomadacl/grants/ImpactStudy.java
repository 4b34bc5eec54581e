package dev.nomadacl.grants;

import dev.nomadacl.access.AccessChange;
import dev.nomadacl.access.ChangeSurvey;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Works out an {@link Impact} by reading each holder's grants in the book as it is and as it would be. */
final class ImpactStudy {
    private static final int MOST_GROUPS = 100;

    private final Inventory inventory;
    private final Roster roster;
    private final Proposal proposal;
    private final Rulebook before;
    private final Rulebook after;
    private final ChangeSurvey survey = new ChangeSurvey();
    private final Map<AccessChange, List<Token>> byChange = new HashMap<>();
    private int holders;
    private int auditors;

    ImpactStudy(Inventory inventory, Roster roster, Rulebook book, Proposal proposal) {
        this.inventory = inventory;
        this.roster = roster;
        this.proposal = proposal;
        this.before = book;
        this.after = book.replacing(proposal.subject(), proposal.after());
    }

    Impact impact(int tokensPerGroup) {
        holdersByGrants().forEach(this::compare);
        List<Impact.Group> groups = byChange.entrySet().stream()
                .sorted(Comparator.comparingInt(each -> -each.getValue().size()))
                .limit(MOST_GROUPS)
                .map(each -> new Impact.Group(
                        each.getValue().size(),
                        ByName.first(each.getValue(), tokensPerGroup).stream()
                                .map(TokenRef::to)
                                .toList(),
                        each.getKey()))
                .toList();
        int affected = byChange.values().stream().mapToInt(List::size).sum();
        boolean anonymous =
                proposal.subject() instanceof Policy policy && policy.name().equals(Rulebook.ANONYMOUS);
        return new Impact(
                holders, affected, groups, anonymous ? before.anonymous().changeTo(after.anonymous()) : null, notes());
    }

    private IdentityHashMap<Holding, List<Token>> holdersByGrants() {
        Instant now = Instant.now();
        AclObject subject = proposal.subject();
        IdentityHashMap<Holding, List<Token>> found = new IdentityHashMap<>();
        roster.forEach(before, (token, holding) -> {
            if (holding.includes(subject) && !token.expiredAt(now)) {
                found.computeIfAbsent(holding, first -> new ArrayList<>()).add(token);
            }
        });
        return found;
    }

    private void compare(Holding had, List<Token> tokens) {
        Holding has = after.holding(tokens.get(0));
        AccessChange change = survey.between(had.access(), has.access());
        holders += tokens.size();
        auditors += tokens.size() * Boolean.compare(has.auditor(), had.auditor());
        if (!change.none()) {
            byChange.computeIfAbsent(change, first -> new ArrayList<>()).addAll(tokens);
        }
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (auditors != 0) {
            notes.add(Words.count(Math.abs(auditors), "token") + (auditors > 0 ? " will" : " will no longer")
                    + " be able to read all of this console.");
        }
        if (proposal.subject() instanceof Policy policy) {
            policyNotes(policy, notes);
        }
        new Usage(inventory)
                .authMethods(proposal.subject())
                .forEach(method -> notes.add(
                        "Logins through " + method + " may be given it, by a binding rule that goes by its name."));
        return notes;
    }

    private void policyNotes(Policy policy, List<String> notes) {
        if (proposal.before() == null && holders > 0) {
            notes.add("This name is already on " + Words.count(holders, "token")
                    + ", which will get the new policy at once.");
        }
        List<String> roles = before.rolesWith(policy.name());
        if (!roles.isEmpty()) {
            notes.add("It is in " + Words.count(roles.size(), "role") + ": " + String.join(", ", roles) + "."
                    + (proposal.after() == null
                            ? " Roles keep the name, and cannot be saved until it is taken out."
                            : ""));
        }
        Stream.of(proposal.before(), proposal.after())
                .map(state -> state instanceof Policy each ? each.jobAcl() : null)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(job -> notes.add("It also bears on the workloads of " + Facts.of(job) + "."));
    }
}
