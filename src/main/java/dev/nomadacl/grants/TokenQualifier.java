package dev.nomadacl.grants;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.web.Query;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A qualifier that the token search offers on behalf of another feature, so that it lists, exports and acts on its tokens. */
public interface TokenQualifier {
    String key();

    /** Called off the event loop. */
    Predicate<Token> test(Query.Term term);

    static Predicate<Token> among(List<? extends AclObject> found) {
        Set<String> accessors = found.stream().map(AclObject::id).collect(Collectors.toSet());
        return token -> accessors.contains(token.id());
    }
}
