/** The overview, and what in the cluster deserves a look. */
@NullMarked
package dev.nomadacl.findings;

import org.jspecify.annotations.NullMarked;
