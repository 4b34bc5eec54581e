/** Finding tokens, and the pages and routes that act on those that exist. */
@NullMarked
package dev.nomadacl.token;

import org.jspecify.annotations.NullMarked;
