package dev.nomadacl.access;

/** The merged rules under one label. */
record Claim(Label label, long bits) {
    /** Stands where no label matches; every real label outranks it. */
    static final Claim NONE = new Claim(new Label("", "", -1), 0);

    /** Of two claims on the same thing, the one that decides. Claims under one label add up. */
    Claim against(Claim other) {
        int order = label.compareTo(other.label);
        if (order == 0) {
            return new Claim(label, bits | other.bits);
        }
        return order < 0 ? this : other;
    }

    boolean exists() {
        return label.closeness() >= 0;
    }
}
