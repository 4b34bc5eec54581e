package dev.nomadacl.change;

import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.nomad.Token;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.PatternMatchUtils;

/** The tokens that the console keeps its hands off. */
@Component
public final class Guards {
    private final Ledger ledger;
    private final String[] managedNames;
    private volatile String consoleAccessor = "";

    Guards(Ledger ledger, @Value("${console.managed-names}") String[] managedNames) {
        this.ledger = ledger;
        this.managedNames = managedNames.clone();
    }

    public void consoleUses(Token token) {
        consoleAccessor = token.id();
    }

    public boolean isConsoleToken(String accessor) {
        return accessor.equals(consoleAccessor);
    }

    /** Why this caller may not revoke the token, or null if they may. */
    public @Nullable String whyNotRevoke(String accessor, @Nullable String callerAccessor) {
        if (accessor.equals(callerAccessor)) {
            return "It is the token that you are using.";
        }
        return isConsoleToken(accessor) ? "It is the console's own token." : null;
    }

    /** Whether something else, such as Vault or an SSO login, holds its lease. What the console made never is. */
    public boolean isManaged(Token token) {
        return PatternMatchUtils.simpleMatch(managedNames, token.name())
                && ledger.provenance(token.id()).batchId() == null;
    }
}
