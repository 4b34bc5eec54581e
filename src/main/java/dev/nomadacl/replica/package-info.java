/** Several consoles on one PostgreSQL: one is active, and the others relay requests to it until their turn comes. */
@NullMarked
package dev.nomadacl.replica;

import org.jspecify.annotations.NullMarked;
