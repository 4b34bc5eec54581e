package dev.nomadacl.inventory;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some of the tokens, for one core to search. A stream's stages would cost a search more than its test does. */
public final class Stretch {
    private final @Nullable AclObject[] objects;
    private final int from;
    private final int to;

    Stretch(@Nullable AclObject[] objects, int from, int to) {
        this.objects = objects;
        this.from = from;
        this.to = to;
    }

    public void forEach(Predicate<Token> wanted, Consumer<Token> action) {
        for (int at = from; at < to; at++) {
            if (objects[at] instanceof Token token && wanted.test(token)) {
                action.accept(token);
            }
        }
    }
}
