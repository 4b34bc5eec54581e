package dev.nomadacl.signin;

import org.jspecify.annotations.Nullable;

/** Published for the audit log. */
public sealed interface SigninEvent {
    /** @param authMethod null if a token was given */
    record SignedIn(Caller caller, @Nullable String authMethod) implements SigninEvent {}

    record SignedOut(Caller caller) implements SigninEvent {}

    record Failed(Origin origin, String why) implements SigninEvent {}

    /** The caller is null if the request was refused before anyone was identified. */
    record Refused(@Nullable Caller caller, Origin origin, String method, String path, String why)
            implements SigninEvent {}
}
