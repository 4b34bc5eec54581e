/** Reads, lints and evaluates the rules of ACL policies as a given version of Nomad does. Nothing here does I/O. */
@NullMarked
package dev.nomadacl.access;

import org.jspecify.annotations.NullMarked;
