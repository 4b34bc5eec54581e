package dev.nomadacl.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.change.Guards;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Format;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;

/** Words the rows of the token list. */
@Component
final class TokenLines {
    private static final Format FORMAT = new Format();

    private final Inventory inventory;
    private final InventorySync sync;
    private final Ledger ledger;
    private final Guards guards;

    TokenLines(Inventory inventory, InventorySync sync, Ledger ledger, Guards guards) {
        this.inventory = inventory;
        this.sync = sync;
        this.ledger = ledger;
        this.guards = guards;
    }

    /** @param root what the console's links start with */
    TokenLine of(Token token, Caller caller, String root) {
        Instant expiresAt = token.expiresAt();
        boolean expired = token.expiredAt(Instant.now());
        return new TokenLine(
                token.id(),
                FORMAT.shortId(token.id()),
                root + "/tokens/" + token.id(),
                token.name().isEmpty() ? "(no name)" : token.name(),
                token.name().isEmpty() ? "muted" : null,
                "Select " + token.name(),
                badges(token, caller),
                grants(token, root),
                ledger.provenance(token.id()).owner(),
                moment("", token.createdAt()),
                expiresAt == null ? null : moment(expired ? "expired " : "", expiresAt),
                expired ? "tight bad" : "tight muted");
    }

    /** Nomad's default region is called "global", so in a federation that word alone would mislead. */
    private List<TokenLine.Tag> badges(Token token, Caller caller) {
        List<TokenLine.Tag> badges = new ArrayList<>();
        if (sync.regions().size() > 1) {
            badges.add(badge(token.global() ? "all regions" : "in " + token.region(), "badge", null));
        } else if (token.global()) {
            badges.add(badge("global", "badge", null));
        }
        if (sync.isStale(inventory.keeperOf(token))) {
            badges.add(badge("stale", "badge warning", "As last seen: its region cannot be reached"));
        }
        if (guards.isManaged(token)) {
            badges.add(badge("managed", "badge", "Vault, a login or the like holds its lease"));
        }
        if (token.id().equals(caller.token().id())) {
            badges.add(badge("you", "badge accent", null));
        }
        if (guards.isConsoleToken(token.id())) {
            badges.add(badge("console", "badge accent", null));
        }
        return badges;
    }

    private List<TokenLine.Tag> grants(Token token, String root) {
        if (token.management()) {
            return List.of(badge("management", "chip danger", null));
        }
        List<TokenLine.Tag> chips = new ArrayList<>();
        for (String role : inventory.roleNames(token.roleIds())) {
            chips.add(new TokenLine.Tag(role, "chip role", "Role", link(root + "/roles/", role)));
        }
        for (String policy : token.policies()) {
            boolean exists = inventory.get(Kind.POLICY, policy) != null;
            chips.add(new TokenLine.Tag(
                    policy,
                    exists ? "chip" : "chip missing",
                    exists ? "Policy" : "There is no such policy",
                    link(root + "/policies/", policy)));
        }
        return chips;
    }

    private static TokenLine.Tag badge(String text, String style, @Nullable String title) {
        return new TokenLine.Tag(text, style, title, null);
    }

    private static TokenLine.Moment moment(String prefix, Instant at) {
        return new TokenLine.Moment(at.toString(), FORMAT.exact(at), prefix + FORMAT.relative(at));
    }

    private static String link(String path, String name) {
        return path + UriUtils.encodePathSegment(name, UTF_8);
    }
}
