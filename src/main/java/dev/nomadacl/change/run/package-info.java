/** Carries out plans as batches: exactly once, whatever happens to the connection, to Nomad or to the console. */
@NullMarked
package dev.nomadacl.change.run;

import org.jspecify.annotations.NullMarked;
