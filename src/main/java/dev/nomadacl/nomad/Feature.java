package dev.nomadacl.nomad;

/** What not every supported Nomad can do. */
public enum Feature {
    EXPIRY("Token lifetimes need", "1.4.0"),
    ROLES("Roles need", "1.4.0"),
    SSO("Auth methods need", "1.5.0"),
    JWT("JWT auth methods need", "1.5.4"),
    EDIT_EXPIRING("Editing a token that expires needs", "1.6.3"),
    TOKEN_NAME_FORMAT("A format for token names needs", "1.7.0"),
    SKIP_USER_INFO("Skipping the UserInfo request needs", "1.7.3"),
    VERBOSE_LOGINS("Logging claims needs", "1.9.6"),
    PKCE("PKCE needs", "1.10.0");

    final String needs;
    final String since;

    Feature(String needs, String since) {
        this.needs = needs;
        this.since = since;
    }
}
