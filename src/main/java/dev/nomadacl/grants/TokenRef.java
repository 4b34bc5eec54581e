package dev.nomadacl.grants;

import dev.nomadacl.nomad.Token;

/** Enough of a token to link to it. */
public record TokenRef(String accessorId, String name) {
    static TokenRef to(Token token) {
        return new TokenRef(token.id(), token.name());
    }
}
