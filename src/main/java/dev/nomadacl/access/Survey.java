package dev.nomadacl.access;

import java.util.IdentityHashMap;

/**
 * Puts one question to many sets of policies. Each policy is searched once, after which a set costs one look-up for
 * each of its policies. Make one for each request: it is not thread-safe.
 */
public final class Survey {
    private final Question question;
    private final IdentityHashMap<ParsedPolicy, Claim> claims = new IdentityHashMap<>();

    public Survey(Question question) {
        this.question = question;
    }

    public boolean allows(Access access) {
        return question.passedWith(winner(access).bits()) != 0;
    }

    /** Costs more than {@link #allows}, as it puts the reason into words. */
    public Decision decide(Access access) {
        return new Explainer(question, access, winner(access)).decision();
    }

    private Claim winner(Access access) {
        Claim winner = Claim.NONE;
        for (ParsedPolicy policy : access.inForce()) {
            winner = winner.against(claims.computeIfAbsent(policy, this::search));
        }
        return winner;
    }

    private Claim search(ParsedPolicy policy) {
        return policy.table(question.scope()).decide(question.target());
    }
}
