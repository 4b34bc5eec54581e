package dev.nomadacl.nomad;

import dev.nomadacl.text.Uuids;

/** A token's secret. It prints as a mask and Jackson finds nothing in it, so it cannot leak by accident. */
public final class Secret {
    private final String value;

    public Secret(String value) {
        this.value = value;
    }

    public String reveal() {
        return value;
    }

    @Override
    public String toString() {
        return Uuids.MASK;
    }
}
