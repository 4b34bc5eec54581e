package dev.nomadacl.grants;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.text.Words;
import java.util.ArrayList;
import java.util.List;

/** What a change of an auth method or binding rule does. It bears on later logins, and on no token that exists. */
final class LoginImpact {
    private final Inventory inventory;
    private final Rulebook book;
    private final Proposal proposal;
    private final List<String> notes = new ArrayList<>();

    LoginImpact(Inventory inventory, Rulebook book, Proposal proposal) {
        this.inventory = inventory;
        this.book = book;
        this.proposal = proposal;
    }

    Impact impact() {
        if (proposal.after() instanceof BindingRule rule) {
            noteRule(rule);
        } else if (proposal.after() instanceof AuthMethod method) {
            noteMethod(method);
        } else if (proposal.before() instanceof AuthMethod method) {
            noteDeletion(method);
        }
        return new Impact(0, 0, List.of(), null, notes);
    }

    private void noteRule(BindingRule rule) {
        if (rule.matchesEveryone() && !rule.givesManagement()) {
            notes.add(
                    "It has no selector, so it applies to everyone who can log in through " + rule.authMethod() + ".");
        }
        notes.addAll(Binding.of(rule, inventory, book).warnings());
    }

    private void noteMethod(AuthMethod method) {
        List<BindingRule> rules = Binding.rulesOf(method, inventory);
        if (proposal.before() == null && !rules.isEmpty()) {
            notes.add("It takes over " + Words.count(rules.size(), "binding rule")
                    + " that an earlier method of this name left behind.");
        }
        if (!method.namesPerson()) {
            notes.add("Its tokens all get the same name, so the audit log cannot say who used one.");
        }
        if (method.type().equals(AuthMethod.JWT)
                && method.setting(AuthSetting.AUDIENCES).isEmpty()) {
            notes.add("It has no audience, so it takes JWTs that were made for other services.");
        }
        rules.forEach(rule -> Binding.of(rule, method, book)
                .warnings()
                .forEach(warning -> notes.add("Rule " + rule.name() + ": " + warning)));
    }

    private void noteDeletion(AuthMethod method) {
        List<BindingRule> rules = Binding.rulesOf(method, inventory);
        if (!rules.isEmpty()) {
            notes.add("It leaves " + Words.count(rules.size(), "binding rule")
                    + " behind, for any new method of this name to take over.");
        }
    }
}
