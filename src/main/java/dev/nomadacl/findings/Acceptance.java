package dev.nomadacl.findings;

import java.time.LocalDate;

/**
 * Someone's word that a finding may stand.
 *
 * @param until the day, in UTC, on which it is open again
 */
public record Acceptance(LocalDate until, String reason, String by) {}
