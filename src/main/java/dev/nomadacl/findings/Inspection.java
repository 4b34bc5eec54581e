package dev.nomadacl.findings;

import dev.nomadacl.access.Problem;
import dev.nomadacl.change.Guards;
import dev.nomadacl.grants.Holding;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what each {@link Concern} applies to, at one moment. */
final class Inspection {
    private static final Duration SOON = Duration.ofDays(7);

    /** Nomad gives it this name, and marks it in no other way. */
    private static final String BOOTSTRAP_NAME = "Bootstrap Token";

    private final Rulebook book;
    private final Guards guards;
    private final Instant now;
    private final Instant soon;
    private final Instant longAgo;

    Inspection(Rulebook book, Guards guards, Instant now, Duration oldAfter) {
        this.book = book;
        this.guards = guards;
        this.now = now;
        this.soon = now.plus(SOON);
        this.longAgo = now.minus(oldAfter);
    }

    /** An expired token is no concern: it does nothing, and Nomad collects it. */
    void inspect(Token token, Holding holding, BiConsumer<Concern, AclObject> found) {
        if (token.expiredAt(now)) {
            return;
        }
        Concern lifetime = lifetime(token);
        if (lifetime != null) {
            found.accept(lifetime, token);
        }
        if (holding.namesMissingPolicy()) {
            found.accept(Concern.MISSING_POLICY, token);
        }
        if (holding.linksDeletedRole()) {
            found.accept(Concern.DELETED_ROLE, token);
        }
        if (holding.grantsNothing()) {
            found.accept(Concern.GRANTS_NOTHING, token);
        }
    }

    void inspect(Policy policy, Usage usage, BiConsumer<Concern, AclObject> found) {
        boolean anonymous = policy.name().equals(Rulebook.ANONYMOUS);
        if (anonymous && !book.anonymous().broadPermissions().isEmpty()) {
            found.accept(Concern.BROAD_ANONYMOUS, policy);
        }
        if (!book.problems(policy.name()).isEmpty()) {
            found.accept(Concern.POLICY_LINT, policy);
        }
        if (!anonymous
                && policy.jobAcl() == null
                && usage.tokensWith(policy.name()) == 0
                && book.rolesWith(policy.name()).isEmpty()
                && usage.authMethods(policy).isEmpty()) {
            found.accept(Concern.UNUSED_POLICY, policy);
        }
    }

    void inspect(Role role, Usage usage, BiConsumer<Concern, AclObject> found) {
        if (!book.missing(role.policies()).isEmpty()) {
            found.accept(Concern.ROLE_MISSING_POLICY, role);
        }
        if (usage.tokensWith(role) == 0 && usage.authMethods(role).isEmpty()) {
            found.accept(Concern.UNUSED_ROLE, role);
        }
    }

    void inspect(AuthMethod method, BiConsumer<Concern, AclObject> found) {
        if (!method.namesPerson()) {
            found.accept(Concern.NAMELESS_LOGINS, method);
        }
    }

    /** One whose method is gone counts too, since a new method of that name takes it over. */
    void inspect(BindingRule rule, BiConsumer<Concern, AclObject> found) {
        if (rule.givesManagement() && rule.matchesEveryone()) {
            found.accept(Concern.MANAGEMENT_FOR_EVERYONE, rule);
        }
    }

    /** What in particular is the matter with one subject. */
    String detail(Concern concern, AclObject subject) {
        return switch (concern) {
            case MISSING_POLICY -> missing(((Token) subject).policies());
            case ROLE_MISSING_POLICY -> missing(((Role) subject).policies());
            case MANAGEMENT_FOR_EVERYONE -> ((BindingRule) subject).description();
            case NAMELESS_LOGINS -> ((AuthMethod) subject).tokenNameFormat();
            case POLICY_LINT -> lint(book.problems(subject.name()));
            case BROAD_ANONYMOUS ->
                "Too much on: "
                        + book.anonymous().broadPermissions().stream()
                                .map(row -> (row.scope().key() + " " + row.name() + " " + row.path()).strip())
                                .collect(Collectors.joining(", "));
            default -> subject instanceof Token && guards.isConsoleToken(subject.id()) ? "The console's own token" : "";
        };
    }

    private @Nullable Concern lifetime(Token token) {
        if (token.expiresAt() != null) {
            return token.expiredAt(soon) && !guards.isManaged(token) ? Concern.EXPIRES_SOON : null;
        }
        if (token.management()) {
            return token.global() && token.name().equals(BOOTSTRAP_NAME)
                    ? Concern.BOOTSTRAP_TOKEN
                    : Concern.MANAGEMENT_FOREVER;
        }
        if (token.createdAt().isAfter(longAgo)) {
            return null;
        }
        return guards.isManaged(token) ? Concern.OLD_LEASED_TOKEN : Concern.OLD_TOKEN;
    }

    private String missing(List<String> policies) {
        return "Missing: " + String.join(", ", book.missing(policies));
    }

    private static String lint(List<Problem> problems) {
        return "Line " + problems.get(0).line() + ": " + problems.get(0).message()
                + (problems.size() > 1 ? " And " + (problems.size() - 1) + " more." : "");
    }
}
