/** The append-only log of every operation and every failed Nomad call. */
@NullMarked
package dev.nomadacl.audit;

import org.jspecify.annotations.NullMarked;
