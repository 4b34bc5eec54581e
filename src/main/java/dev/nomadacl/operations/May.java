package dev.nomadacl.operations;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.ReadOnly;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a page should offer its caller. A subject is a section of the console, such as {@code tokens} or {@code sso}. */
public final class May {
    private static final Map<String, Kind> SUBJECTS = Map.of(
            "overview", Kind.TOKEN,
            "tokens", Kind.TOKEN,
            "batches", Kind.TOKEN,
            "policies", Kind.POLICY,
            "roles", Kind.ROLE,
            "sso", Kind.AUTH_METHOD);

    private final ReadOnly readOnly;
    private final Supplier<@Nullable Caller> caller;

    May(ReadOnly readOnly, Supplier<@Nullable Caller> caller) {
        this.readOnly = readOnly;
        this.caller = caller;
    }

    public boolean change(String subject) {
        return otherwiseMay() && readOnly.why(requireNonNull(SUBJECTS.get(subject), subject)) == null;
    }

    /** Why an operator finds controls missing here, or null. */
    public @Nullable String readOnly(String subject) {
        Kind kind = SUBJECTS.get(subject);
        return kind != null && otherwiseMay() ? readOnly.why(kind) : null;
    }

    private boolean otherwiseMay() {
        Caller known = caller.get();
        return known != null && known.mayChange();
    }
}
