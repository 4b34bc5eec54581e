package dev.nomadacl.findings;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Accepts findings and opens them again. A page and its API route both come here. */
@Component
final class Reviews {
    static final Period LONGEST = Period.ofYears(1);

    private final Findings findings;
    private final Acceptances acceptances;
    private final Masking masking;

    Reviews(Findings findings, Acceptances acceptances, Masking masking) {
        this.findings = findings;
        this.acceptances = acceptances;
        this.masking = masking;
    }

    /**
     * @param ids null for all that are open
     * @param asOf leaves open whatever was made or changed after this index, and so was not seen
     */
    Mono<Void> accept(
            Concern concern, @Nullable List<String> ids, long asOf, String until, String reason, Caller caller) {
        Attribution by = Sender.of(caller).by();
        Acceptance acceptance = new Acceptance(
                reviewDate(until),
                masking.mask(checked(reason)),
                masking.mask(caller.token().name()));
        return findings.one(concern, caller)
                .flatMap(finding -> acceptances.accept(
                        concern,
                        chosen(finding.open().stream().filter(each -> each.modifyIndex() <= asOf), ids, "open"),
                        acceptance,
                        by));
    }

    /** @param ids null for all that are accepted */
    Mono<Void> reopen(Concern concern, @Nullable List<String> ids, Caller caller) {
        Attribution by = Sender.of(caller).by();
        return findings.one(concern, caller)
                .flatMap(finding -> acceptances.reopen(
                        concern,
                        chosen(finding.accepted().stream().map(Finding.Accepted::subject), ids, "accepted"),
                        by));
    }

    private static List<AclObject> chosen(Stream<AclObject> candidates, @Nullable List<String> ids, String state) {
        if (ids != null && ids.isEmpty()) {
            throw new BadInput("subjects", "Choose at least one.");
        }
        Set<String> wanted = ids == null ? Set.of() : Set.copyOf(ids);
        List<AclObject> chosen = candidates
                .filter(each -> ids == null || wanted.contains(each.id()))
                .toList();
        if (chosen.isEmpty() || chosen.size() < wanted.size()) {
            throw Refused.conflict("Not all of that is " + state
                    + " in this finding, or it has changed meanwhile. Nothing was changed.");
        }
        return chosen;
    }

    private static String checked(String reason) {
        if (reason.isBlank() || reason.length() > Limits.TEXT_LENGTH) {
            throw new BadInput(
                    "reason", "Give a reason, in " + Words.count(Limits.TEXT_LENGTH, "character") + " at most.");
        }
        return reason.strip();
    }

    private static LocalDate reviewDate(String typed) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        BadInput wrong = new BadInput(
                "until", "Give a review date from " + today.plusDays(1) + " to " + today.plus(LONGEST) + ".");
        try {
            return Optional.of(LocalDate.parse(typed))
                    .filter(date -> date.isAfter(today) && !date.isAfter(today.plus(LONGEST)))
                    .orElseThrow(() -> wrong);
        } catch (DateTimeParseException notADate) {
            throw wrong;
        }
    }
}
