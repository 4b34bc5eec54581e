package dev.nomadacl.signin;

import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;

/**
 * Whoever made this request. Templates know it as {@code caller}.
 *
 * @param live false if Nomad could not be asked, and a recent confirmation stands in
 */
public record Caller(Token token, Secret secret, Level level, Origin origin, boolean live) {
    public static final String ATTRIBUTE = "caller";

    public boolean isOperator() {
        return level == Level.OPERATOR;
    }

    public boolean seesAll() {
        return level != Level.HOLDER;
    }

    public boolean mayChange() {
        return isOperator() && live;
    }
}
