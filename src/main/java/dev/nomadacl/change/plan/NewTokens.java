package dev.nomadacl.change.plan;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.TokenRequest;
import java.util.List;

/**
 * A request for new tokens.
 *
 * @param faults those found while it was read, to be shown with the rest
 * @param literalNames whether {@code {n}} is part of a name, and a name may be empty
 * @param sharedFields whether all rows differ in name only, so that any other fault is told once
 * @param skipExisting whether to leave out each token that exists with the same name and grants and has not expired
 */
public record NewTokens(
        List<TokenRequest> rows,
        List<Fault> faults,
        List<String> warnings,
        boolean literalNames,
        boolean sharedFields,
        boolean skipExisting) {}
