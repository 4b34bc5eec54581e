package dev.nomadacl.change.ledger;

import dev.nomadacl.nomad.AclObject;

/** An object as it is on record. */
public record Known(AclObject object, Provenance provenance) {}
