package dev.nomadacl.access;

import java.util.Map;
import java.util.Optional;

/**
 * Writes the smallest rule that turns a no into a yes. A new exact label hides the glob that decided until now, so the
 * rule repeats what that glob granted.
 */
final class Remedy {
    private final Question question;
    private final Terms terms;
    private final Access access;

    Remedy(Question question, Access access) {
        this.question = question;
        this.terms = question.terms();
        this.access = access;
    }

    /** Empty if only removing a deny helps. */
    Optional<String> rules(Claim winner) {
        Label label = label(winner);
        Grant grant = Grant.covering(terms, question.wanted() | keep(terms, winner, label));
        if (question.passedWith(
                        winner.against(new Claim(label, grant.bits(terms))).bits())
                == 0) {
            return Optional.empty();
        }
        if (question.scope() != Scope.VARIABLES) {
            return Optional.of(HclWriter.block(label.heading(question.scope()), grant, Map.of()));
        }
        Terms namespaces = access.vocabulary().terms(Scope.NAMESPACE);
        Label namespace = Label.of(label.name(), "");
        Grant kept = Grant.covering(namespaces, keep(namespaces, access.decide(Scope.NAMESPACE, namespace), namespace));
        return Optional.of(HclWriter.block(namespace.heading(Scope.NAMESPACE), kept, Map.of(label.path(), grant)));
    }

    private static long keep(Terms terms, Claim winner, Label label) {
        return winner.label().equals(label) ? 0 : terms.granted(winner.bits());
    }

    /** The name itself, but for a host volume with characters that a label can only match with a star. */
    private Label label(Claim winner) {
        Label closest = Label.of(question.name().replaceAll("[^a-zA-Z0-9-]", "*"), "");
        if (question.scope() != Scope.HOST_VOLUME) {
            return question.target();
        }
        return closest.outranks(winner.label()) ? closest : winner.label();
    }
}
