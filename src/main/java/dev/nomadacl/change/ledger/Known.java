package dev.nomadacl.change.ledger;

import com.github.benmanes.caffeine.cache.Interner;
import dev.nomadacl.nomad.AclObject;

/** An object as it is on record. */
public record Known(AclObject object, Provenance provenance) {
    /** The tokens of one batch mostly have equal ones. */
    private static final Interner<Provenance> SHARED = Interner.newWeakInterner();

    public Known {
        provenance = shared(provenance);
    }

    static Provenance shared(Provenance provenance) {
        return provenance.equals(Provenance.NONE) ? Provenance.NONE : SHARED.intern(provenance);
    }
}
