package dev.nomadacl.nomad;

/** What a login through an auth method is granted. */
public record BindingRule(
        String id,
        String authMethod,
        String description,
        String selector,
        String bindType,
        String bindName,
        long createIndex,
        long modifyIndex)
        implements AclObject {

    @Override
    public String name() {
        return (authMethod + " → " + bindType + " " + bindName).strip();
    }
}
