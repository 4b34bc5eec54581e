package dev.nomadacl.findings;

import dev.nomadacl.change.Refused;
import dev.nomadacl.grants.Pages;
import dev.nomadacl.nomad.Kind;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A kind of finding. None rests on when a token was last used, which Nomad does not know. */
public enum Concern {
    BOOTSTRAP_TOKEN(
            Severity.HIGH,
            Kind.TOKEN,
            "revoke",
            "The bootstrap token is still alive",
            "It can do everything and belongs to nobody. Give each administrator a management token, then revoke it."),
    MANAGEMENT_FOREVER(
            Severity.HIGH,
            Kind.TOKEN,
            "revoke",
            "Management tokens that never expire",
            "One leak gives away the cluster for good. Replace them with tokens that expire or can do less, and accept those that must stay."),
    BROAD_ANONYMOUS(
            Severity.HIGH,
            Kind.POLICY,
            "edit",
            "A broad anonymous policy",
            "Requests without any token can read variables, change something, or read the jobs of every namespace that a star matches."),
    MANAGEMENT_FOR_EVERYONE(
            Severity.HIGH,
            Kind.BINDING_RULE,
            "edit",
            "Binding rules that give management to everyone",
            "They have no selector, so whoever the provider knows can do everything. Limit them to a group of administrators."),
    NAMELESS_LOGINS(
            Severity.MEDIUM,
            Kind.AUTH_METHOD,
            "edit",
            "Auth methods whose tokens name no person",
            "All their tokens get the same name, so no log can say who used one. Put a claim such as the email address in their format for token names, which needs Nomad 1.7."),
    MISSING_POLICY(
            Severity.MEDIUM,
            Kind.TOKEN,
            "edit",
            "Tokens that name a missing policy",
            "The name grants nothing now, and whoever creates a policy by that name gives it to these tokens."),
    ROLE_MISSING_POLICY(
            Severity.MEDIUM,
            Kind.ROLE,
            "edit",
            "Roles that name a missing policy",
            "The name grants nothing now, and whoever creates a policy by that name gives it to the role's tokens."),
    POLICY_LINT(
            Severity.MEDIUM,
            Kind.POLICY,
            "edit",
            "Policies with lint problems",
            "Their rules do not do what they seem to, or this version of Nomad would not accept them again."),
    OLD_TOKEN(
            Severity.MEDIUM,
            Kind.TOKEN,
            "revoke",
            "Old tokens without expiry",
            "Nomad does not record whether a token is still in use. Ask their owners, then replace or revoke them."),
    EXPIRES_SOON(
            Severity.LOW,
            Kind.TOKEN,
            "rotate",
            "Tokens that expire within 7 days",
            "Whatever depends on them stops working then. Rotate those that are still needed."),
    OLD_LEASED_TOKEN(
            Severity.LOW,
            Kind.TOKEN,
            "revoke",
            "Old tokens without expiry, leased by Vault or the like",
            "Their names show that Vault or something like it holds the lease. End the lease there; revoke here only those that it has lost track of."),
    DELETED_ROLE(
            Severity.LOW,
            Kind.TOKEN,
            "edit",
            "Tokens that link a deleted role",
            "They have lost that role's access, and a new role of the same name will not bring it back. Give them other grants, which also drops the link."),
    GRANTS_NOTHING(
            Severity.LOW,
            Kind.TOKEN,
            "revoke",
            "Tokens that grant nothing",
            "Their policies are missing, empty or only deny. Give them the grants that they were meant to have, or revoke them."),
    UNUSED_POLICY(
            Severity.LOW,
            Kind.POLICY,
            "delete",
            "Unused policies",
            "No token, role, workload or binding rule names them. Vault may, so check before you delete."),
    UNUSED_ROLE(Severity.LOW, Kind.ROLE, "delete", "Unused roles", "No token or binding rule names them.");

    static final Map<String, Concern> BY_ID =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Concern::id, each -> each));

    private final Severity severity;
    private final Kind kind;
    private final String remedy;
    private final String title;
    private final String advice;

    Concern(Severity severity, Kind kind, String remedy, String title, String advice) {
        this.severity = severity;
        this.kind = kind;
        this.remedy = remedy;
        this.title = title;
        this.advice = advice;
    }

    static Concern withId(String id) {
        return Optional.ofNullable(BY_ID.get(id)).orElseThrow(() -> Refused.missing("There is no such finding."));
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Severity severity() {
        return severity;
    }

    public Kind kind() {
        return kind;
    }

    /** The part of the console in which its subjects have their pages. */
    public String section() {
        return Pages.section(kind);
    }

    /** The action that mends it: revoke, rotate, edit or delete. */
    public String remedy() {
        return remedy;
    }

    public String title() {
        return title;
    }

    public String advice() {
        return advice;
    }
}
