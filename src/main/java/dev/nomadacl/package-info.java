/** Starts the console. */
@NullMarked
package dev.nomadacl;

import org.jspecify.annotations.NullMarked;
