/** Signed checkpoints, and the check that a log is as it was written. */
@NullMarked
package dev.nomadacl.audit.proof;

import org.jspecify.annotations.NullMarked;
