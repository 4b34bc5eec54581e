package dev.nomadacl.nomad;

/** The kinds of ACL object, with the names that Nomad's API and event stream give each. */
public enum Kind {
    POLICY("policy", Policy.class, "ACLPolicy", "ACLPolicy", "policy", "policies"),
    ROLE("role", Role.class, "ACLRole", "ACLRole", "role", "roles"),
    AUTH_METHOD("auth-method", AuthMethod.class, "ACLAuthMethod", "AuthMethod", "auth-method", "auth-methods"),
    BINDING_RULE(
            "binding-rule", BindingRule.class, "ACLBindingRule", "ACLBindingRule", "binding-rule", "binding-rules"),
    TOKEN("token", Token.class, "ACLToken", "ACLToken", "token", "tokens");

    private static final Kind[] ALL = values();

    private final String label;
    private final Class<? extends AclObject> type;
    final String topic;
    final String payloadField;
    final String itemPath;
    final String listPath;

    Kind(String label, Class<? extends AclObject> type, String topic, String payloadField, String item, String list) {
        this.label = label;
        this.type = type;
        this.topic = topic;
        this.payloadField = payloadField;
        this.itemPath = "/v1/acl/" + item + "/{id}";
        this.listPath = "/v1/acl/" + list;
    }

    /** As it appears in audit actions and targets. */
    public String label() {
        return label;
    }

    /** As it appears in a sentence. */
    public String noun() {
        return label.replace('-', ' ');
    }

    public boolean isForLogins() {
        return this == AUTH_METHOD || this == BINDING_RULE;
    }

    public Class<? extends AclObject> type() {
        return type;
    }

    static Kind of(AclObject object) {
        for (Kind kind : ALL) {
            if (kind.type == object.getClass()) {
                return kind;
            }
        }
        throw new IllegalStateException("No kind for " + object.getClass());
    }
}
