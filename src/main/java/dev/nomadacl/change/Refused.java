package dev.nomadacl.change;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Failure;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A request that will not be carried out, with every reason at once. */
public final class Refused extends ResponseStatusException {
    private static final long serialVersionUID = 1L;
    private static final int MOST_FAULTS = 1_000;

    private Refused(HttpStatus status, String detail) {
        super(status, detail);
    }

    /** As the log has it. */
    public Failure failure() {
        return Failure.of(requireNonNull(getReason()));
    }

    public static Refused invalid(List<Fault> faults) {
        List<Fault> shown = faults.stream()
                .sorted(Comparator.comparing(Fault::row, Comparator.nullsFirst(Comparator.naturalOrder())))
                .limit(MOST_FAULTS)
                .map(fault -> new Fault(fault.row(), fault.field(), Uuids.mask(fault.message())))
                .toList();
        String detail = Words.count(faults.size(), "problem") + " to fix. Nothing was changed."
                + (shown.size() < faults.size() ? " The first " + Words.number(shown.size()) + " are listed." : "");
        Refused refused = new Refused(HttpStatus.UNPROCESSABLE_CONTENT, detail);
        refused.getBody().setProperty("errors", shown);
        return refused;
    }

    public static Refused invalid(@Nullable String field, String message) {
        return invalid(List.of(new Fault(null, field, message)));
    }

    static Refused forbidden(String why) {
        return new Refused(HttpStatus.FORBIDDEN, why);
    }

    public static Refused conflict(String why) {
        return new Refused(HttpStatus.CONFLICT, why);
    }

    public static Refused missing(String why) {
        return new Refused(HttpStatus.NOT_FOUND, why);
    }

    public static Refused tooLarge(String why) {
        return new Refused(HttpStatus.CONTENT_TOO_LARGE, why);
    }

    public static Refused unavailable(String why) {
        return new Refused(HttpStatus.SERVICE_UNAVAILABLE, why);
    }

    /** A revocation cannot always wait for the database, so its refusal says how to do it without the console. */
    public static Refused unrecordable(List<String> accessorsToRevoke) {
        String why = "The console's database is failing, and a change that cannot be recorded is not made.";
        if (accessorsToRevoke.isEmpty()) {
            return unavailable(why);
        }
        Refused refused = unavailable(why + " If this cannot wait, revoke with Nomad's CLI.");
        refused.getBody()
                .setProperty(
                        "commands",
                        accessorsToRevoke.stream()
                                .map(id -> "nomad acl token delete " + id)
                                .toList());
        return refused;
    }
}
