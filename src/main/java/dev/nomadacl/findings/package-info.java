/** The overview. */
@NullMarked
package dev.nomadacl.findings;

import org.jspecify.annotations.NullMarked;
