package dev.nomadacl.inventory;

import java.time.Instant;

/** Published when the inventory is live again after a time in which it could not see changes. */
public record Gap(Instant from, Instant to, String cause) {}
