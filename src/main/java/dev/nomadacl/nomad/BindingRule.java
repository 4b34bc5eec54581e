package dev.nomadacl.nomad;

import org.springframework.util.PatternMatchUtils;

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

    public static final String MANAGEMENT = "management";

    /** Without a selector, it applies to every login through its method. */
    public boolean matchesEveryone() {
        return selector.isEmpty();
    }

    public boolean givesManagement() {
        return bindType.equals(MANAGEMENT);
    }

    /** Whether it gives this role or policy, or could through a claim in its name. */
    public boolean mayGive(AclObject object) {
        return bindType.equals(object.kind().label())
                && PatternMatchUtils.simpleMatch(Claims.asGlob(bindName), object.name());
    }

    @Override
    public String name() {
        return (authMethod + " → " + bindType + " " + bindName).strip();
    }
}
