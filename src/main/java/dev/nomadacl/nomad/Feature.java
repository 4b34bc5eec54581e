package dev.nomadacl.nomad;

/** What not every supported Nomad can do. */
public enum Feature {
    EXPIRY("Token lifetimes need", "1.4.0"),
    ROLES("Roles need", "1.4.0"),
    SSO("Auth methods need", "1.5.0"),
    EDIT_EXPIRING("Editing a token that expires needs", "1.6.3");

    final String needs;
    final String since;

    Feature(String needs, String since) {
        this.needs = needs;
        this.since = since;
    }
}
